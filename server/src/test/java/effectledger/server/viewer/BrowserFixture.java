package effectledger.server.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.replay.Fight;
import effectledger.replay.catalogue.Catalogue;
import effectledger.replay.catalogue.FileCatalogue;
import effectledger.server.LedgerServer;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The shared browser, and a server for one test that the test can make fail. */
abstract class BrowserFixture {
    /** By the name of a method of the catalogue, what becomes of its result. */
    final Map<String, UnaryOperator<Object>> meddling = new ConcurrentHashMap<>();

    Browser browser;
    LedgerServer server;

    @BeforeEach
    void findTheBrowser() throws IOException {
        browser = Browser.shared();
    }

    @AfterEach
    void noScriptFailed() {
        List<String> errors = browser == null ? List.of() : browser.leave();
        if (server != null) {
            server.close();
        }
        assertThat(errors).isEmpty();
    }

    void serve(Fight... fights) {
        serve(FileCatalogue.aroundDamage(List.of(fights), List.of()));
    }

    void serve(Catalogue real) {
        Object meddled = Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Catalogue.class}, (self, method, arguments) -> {
                    try {
                        return meddling.getOrDefault(method.getName(), result -> result)
                                .apply(method.invoke(real, arguments));
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
        server = LedgerServer.over((Catalogue) meddled, 0);
    }

    void open(String view) {
        browser.open(server.url() + "/#" + view);
    }
}
