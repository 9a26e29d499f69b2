package effectledger.formats.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import effectledger.formats.source.BadInput;
import effectledger.formats.source.Problem;
import effectledger.testkit.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Rules for tests, and what the reader says of them. */
final class Sample {
    private Sample() {}

    /** Rules that use every key. */
    static String everyKey() {
        return Checkout.text("formats/src/test/resources/effectledger/formats/rules/every-key.yaml");
    }

    static LoadedRules read(String text) {
        return RulesReader.readText("r.yaml", text.getBytes(UTF_8));
    }

    /** Reads rules that include one file, written with these bytes. */
    static LoadedRules including(Path folder, String include, String file, byte[] content) throws IOException {
        Files.write(folder.resolve(file), content);
        return RulesReader.read(
                Files.writeString(folder.resolve("r.yaml"), "aggregation: unreal\ninclude: [{" + include + "}]"));
    }

    static List<String> errors(Runnable reading) {
        BadInput errors = catchThrowableOfType(BadInput.class, reading::run);
        assertThat(errors).as("an error").isNotNull();
        return errors.getMessage().lines().toList();
    }

    static List<String> warnings(LoadedRules loaded) {
        return loaded.warnings().stream().map(Problem::toString).toList();
    }
}
