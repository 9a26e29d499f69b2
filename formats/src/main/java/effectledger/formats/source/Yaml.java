package effectledger.formats.source;

import effectledger.engine.Limits;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Reads YAML, and so JSON, into {@link YamlNode} trees. Every failure is a {@link BadInput}. */
public final class Yaml {
    /** The most that a file may hold. */
    public static final int MAX_BYTES = Limits.RULES_BYTES;

    /** What a value counts for, beside its text, towards the limits on copies of it. */
    public static final int VALUE_WEIGHT = 16;

    // The parser copies its window at each refill, so a small one makes a long scalar take quadratic time.
    private static final int WINDOW_CHARS = 1 << 20;

    /** Sees each top-level section grow, so that one past its limit is refused before the rest is parsed. */
    @FunctionalInterface
    public interface SectionLimit {
        void check(String section, int entries, Place newest);
    }

    private Yaml() {}

    /** The documents of a file, without the empty ones. */
    public static List<YamlNode> read(Path file) {
        byte[] bytes = TextFile.head(file, MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new BadInput(Place.of(file.toString()), "the file is larger than the limit of 16 MiB. Split it.");
        }
        return parse(file.toString(), TextFile.decode(file.toString(), bytes));
    }

    /** The documents in some text, without the empty ones. Messages call the text {@code name}. */
    public static List<YamlNode> parse(String name, String text) {
        List<Problem> repeatedKeys = new ArrayList<>();
        List<YamlNode> documents = parse(name, text, repeatedKeys::add, (section, entries, place) -> {});
        if (!repeatedKeys.isEmpty()) {
            throw new BadInput(repeatedKeys);
        }
        return documents;
    }

    /** The same for a caller who gathers errors: a repeated key is handed over and left out, and reading goes on. */
    public static List<YamlNode> parse(String name, String text, Consumer<Problem> repeatedKeys, SectionLimit limit) {
        LoadSettings settings = LoadSettings.builder()
                .setCodePointLimit(Integer.MAX_VALUE)
                .setBufferSize(Math.min(text.length() + 2, WINDOW_CHARS))
                .build();
        try {
            return new YamlTree(name, new Parse(settings).parseString(text).iterator(), repeatedKeys, limit)
                    .documents();
        } catch (MarkedYamlEngineException e) {
            throw syntaxError(name, text, e);
        } catch (ReaderException e) {
            throw strayCharacter(name, text, e.getCodePoint());
        } catch (YamlEngineException | NumberFormatException e) {
            throw new BadInput(Place.of(name), notValid(name) + e.getMessage());
        }
    }

    private static BadInput syntaxError(String name, String text, MarkedYamlEngineException e) {
        int line = e.getProblemMark().map(Mark::getLine).orElse(-1) + 1;
        String context = e.getContextMark()
                .filter(mark -> mark.getLine() + 1 != line && e.getContext() != null)
                .map(mark -> " (" + e.getContext() + " from line " + (mark.getLine() + 1) + ")")
                .orElse("");
        if (e.getProblem().contains("(TAB)")) {
            return new BadInput(name, line, "this line has a tab where YAML allows none. Indent with spaces.");
        }
        if (text.lines().limit(line).skip(Math.max(0, line - 2)).anyMatch(near -> near.contains("\u00a0"))) {
            return new BadInput(
                    name,
                    line,
                    "this line or the one before has a no-break space, which is no space to YAML. Type a plain one.");
        }
        String fix =
                "Check the indentation and the brackets, and put quotes round text that holds any of , : ? ! { [ #";
        return new BadInput(name, line, notValid(name) + Wording.shorten(e.getProblem()) + context + ". " + fix);
    }

    private static String notValid(String name) {
        return name.endsWith(".json") ? "this is not valid JSON: " : "this is not valid YAML: ";
    }

    private static BadInput strayCharacter(String name, String text, int codePoint) {
        long line = text.substring(0, text.indexOf(codePoint) + 1).lines().count();
        return new BadInput(
                name,
                line,
                String.format(
                        "the character U+%04X has no place in YAML. Remove it, or save the file as UTF-8.", codePoint));
    }
}
