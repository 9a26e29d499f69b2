package effectledger.cli.print;

import static effectledger.cli.print.Phrases.count;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import effectledger.cli.terminal.Terminal;
import effectledger.formats.unreal.importer.ImportedProject;
import effectledger.formats.unreal.project.LeftOut;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/** What an import of an Unreal project brought in, what it left out, and what to do next. */
public final class ImportedProjectText {
    private static final int MOST_NAMES = 200;
    private static final int WIDTH = 100;

    private final Terminal terminal;

    public ImportedProjectText(Terminal terminal) {
        this.terminal = terminal;
    }

    public void print(ImportedProject imported) {
        terminal.line("Wrote " + imported.rules() + " from " + count(imported.assets(), "asset") + ":");
        terminal.line(String.format(
                Locale.ROOT,
                "  %s: %,d whole, %,d in part, %,d not at all",
                count(imported.effects() + imported.notAtAll(), "effect"),
                imported.whole(),
                imported.inPart(),
                imported.notAtAll()));
        terminal.line("  "
                + Phrases.join(
                        ", ",
                        count(imported.abilities(), "ability"),
                        count(imported.attributes(), "attribute"),
                        count(imported.curves(), "curve"),
                        count(imported.tags(), "tag")));
        group("Files that could not be read, and whose effects are not counted above:", imported, left -> left.kind()
                .equals("file"));
        group("Left out:", imported, left -> !left.partly() && !left.kind().equals("file"));
        group(
                "Effects that came in part:",
                imported,
                left -> left.partly() && left.kind().equals("effect"));
        group(
                "Abilities that came in part:",
                imported,
                left -> left.partly() && left.kind().equals("ability"));
        nextSteps(imported);
    }

    private void nextSteps(ImportedProject imported) {
        if (!imported.sharedAttributes().isEmpty()) {
            heading("Several sets have an attribute of one name. Add this to Config/DefaultGame.ini and import again:");
            terminal.line("  [/Script/EffectLedger.EffectLedgerSettings]");
            imported.sharedAttributes().forEach(name -> terminal.line("  +SharedAttributeNames=" + name));
        }
        if (!imported.gameClasses().isEmpty()) {
            heading("If one of these classes changes nothing, import again with --trust CLASS to check its effects:");
            names("  ", imported.gameClasses());
        }
        if (!imported.forHealth().isEmpty()) {
            heading("Clamps are game code, so attributes are taken as reported. To check health too, put what your");
            terminal.line("attribute set does in " + imported.additions() + ". It is likely to be:");
            imported.forHealth().forEach(line -> terminal.line("  " + line));
        } else {
            heading("Your own rules go in " + imported.additions() + ", which importing again keeps.");
        }
    }

    /** Each reason once, with all that it holds for. */
    private void group(String title, ImportedProject imported, Predicate<LeftOut> belongs) {
        Map<String, List<String>> byReason = imported.leftOut().stream()
                .filter(belongs)
                .collect(groupingBy(LeftOut::reason, LinkedHashMap::new, mapping(ImportedProjectText::name, toList())));
        if (!byReason.isEmpty()) {
            heading(title);
        }
        byReason.forEach((reason, names) -> {
            terminal.line("  " + Character.toUpperCase(reason.charAt(0)) + reason.substring(1) + ":");
            names("    ", names);
        });
    }

    private static String name(LeftOut left) {
        return left.partly() || left.kind().equals("file") ? left.name() : left.kind() + " " + left.name();
    }

    private void names(String indent, List<String> names) {
        String line = "";
        for (String name : names.subList(0, Math.min(names.size(), MOST_NAMES))) {
            if (!line.isEmpty() && line.length() + name.length() > WIDTH) {
                terminal.line(indent + line + ",");
                line = "";
            }
            line = Phrases.join(", ", line, name);
        }
        terminal.line(indent + line);
        if (names.size() > MOST_NAMES) {
            terminal.line(indent + "and " + count(names.size() - MOST_NAMES, "other") + ", which --json lists");
        }
    }

    private void heading(String text) {
        terminal.blank();
        terminal.line(text);
    }
}
