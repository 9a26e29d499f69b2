package effectledger.cli.stack;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigurationTest {
    private static final String LEAST =
            "kafka.bootstrap.servers=127.0.0.1:1\nserde.schema.registry.url=http://127.0.0.1:1\n";

    @TempDir
    Path folder;

    private Path file(String more) throws IOException {
        return Files.writeString(folder.resolve("ledger.properties"), LEAST + more);
    }

    @Test
    void theEnvironmentHasTheLastWordAndItsStrangersAreLeftAlone() throws IOException {
        Configuration read = Configuration.read(
                file("http.port=1\nroles=http\n"),
                Map.of(
                        "LEDGER_HTTP_PORT", "2",
                        "LEDGER_KAFKA_A__B___C_D", "x",
                        "LEDGER_URL", "http://127.0.0.1:1",
                        "LEDGER_SERVICE_PORT", "80"));
        assertThat(read.listener().port()).isEqualTo(2);
        assertThat(read.roles()).containsExactly(Role.HTTP);
        assertThat(read.settings(null).clientConfig()).containsEntry("a_b-c.d", "x");
    }

    @Test
    void aFileSavedOnWindowsReadsTheSame() throws IOException {
        String text = "http.port = 9 \r\nroles = History, HTTP\r\n";
        for (byte[] saved : new byte[][] {("\uFEFF" + text).getBytes(UTF_8), text.getBytes(UTF_16)}) {
            Configuration read = Configuration.read(Files.write(folder.resolve("w.properties"), saved), Map.of());
            assertThat(read.listener().port()).isEqualTo(9);
            assertThat(read.roles()).containsExactly(Role.HISTORY, Role.HTTP);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            http.prot=1                                             | Did you mean "http.port"?
            bootstrap.servers=b:1                                   | start with "kafka."
            http.port=eighty                                        | not "eighty"
            http.port=70000                                         | http.port must be from 1 to 65535
            http.answer.seconds=2m                                  | http.answer.seconds is "2m"
            http.host=0.0.0.0                                       | there are no tokens
            http.origins=*                                          | no path or wildcard
            http.origins=https://a.example, b.example               | http.origins has "b.example"
            http.origins=https://a.example/hud                      | no path or wildcard
            roles=http,viewer                                       | roles has "viewer"
            state.dir=C:\\users                                     | a backslash starts an escape
            tokens.read=hunter                                      | under 16 characters
            tokens.send=eu/:hunterhunterhunter                      | A prefix goes after its token
            tokens.send=hunterhunterhunter:eu/,us/                  | needs the token again
            tokens.send=hunterhunterhunter:                         | a colon and no prefix
            tokens.read=hunterhunterhunter:eu/*                     | a * or quotes
            tokens.read=hunterhunterhunter:eu/,hunterhunterhunter   | both with a prefix and without
            tokens.send=hunterhunterhunter:eu/,us-east-1-server-02/ | write the token again before it
            tls.ca=ca.crt                                           | needs both tls.certificate and tls.key
            tls.mode=on                                             | off, accept, use or require
            tls.key=-----BEGIN PRIVATE KEY-----hunter               | the path of a file, not what is in it
            tokens.erase=hunterhunterhunter:eu/                     | Only send and read can be bound
            hunterhunterhunterhunter                                | not of the form setting=value
            kafka.sasl.jaas.config=Login required password=a hunter | cannot be read
            """)
    void aBadSettingIsNamedAndNoSecretIsShown(String line, String message) throws IOException {
        Path file = file(line);
        assertThatThrownBy(() -> {
                    Configuration read = Configuration.read(file, Map.of());
                    read.roles();
                    read.listener();
                    read.settings(null);
                })
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter");
    }
}
