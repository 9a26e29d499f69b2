package effectledger.replay.report.html;

import static j2html.TagCreator.body;
import static j2html.TagCreator.document;
import static j2html.TagCreator.head;
import static j2html.TagCreator.html;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.rawHtml;
import static j2html.TagCreator.style;
import static j2html.TagCreator.title;
import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.engine.Chain;
import j2html.tags.DomContent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import org.apache.commons.io.IOUtils;

/** What every page has around its body. A page has no script and loads nothing, and its policy forbids both. */
final class PageFrame {
    private PageFrame() {}

    static String around(String title, DomContent... body) {
        String css = stylesheet();
        return document(html(
                        head(
                                meta().withCharset("utf-8"),
                                meta().attr("http-equiv", "Content-Security-Policy")
                                        .withContent(policy(css)),
                                meta().withName("viewport").withContent("width=device-width, initial-scale=1"),
                                title(title),
                                style(rawHtml(css))),
                        body(body))
                .withLang("en"));
    }

    private static String stylesheet() {
        try {
            // A browser turns line ends into line feeds before it hashes, and a checkout may have changed them.
            return IOUtils.resourceToString("/effectledger/replay/report/page.css", UTF_8)
                    .replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String policy(String css) {
        byte[] digest = Chain.sha256().digest(css.getBytes(UTF_8));
        return "default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'sha256-"
                + Base64.getEncoder().encodeToString(digest) + "'";
    }
}
