package effectledger.formats.rules.declared;

import static java.util.stream.Collectors.joining;

import effectledger.engine.Limits;
import effectledger.formats.source.BadInput;
import effectledger.formats.source.Place;
import effectledger.formats.source.Problems;
import effectledger.formats.source.TextFile;
import effectledger.formats.source.Wording;
import effectledger.formats.source.Yaml;
import effectledger.formats.source.YamlNode;
import effectledger.formats.source.YamlNode.Entry;
import effectledger.formats.source.YamlNode.Mapping;
import effectledger.formats.unreal.AttributeTable;
import effectledger.formats.unreal.CurveTable;
import effectledger.formats.unreal.TagList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the rules' files into {@link Declarations}: what a file includes first, then its own sections, and additions last. */
public final class Includes {
    private static final int MOST_TABLE_KEYS = 1_000_000;
    private static final List<String> KINDS = List.of("rules", "additions", "attributes", "curves", "tags");

    private final Declarations declared;
    private final Problems problems;
    private final Map<Path, Path> beingRead = new LinkedHashMap<>();
    private final Set<String> done = new HashSet<>();
    private final List<RulesMap> additions = new ArrayList<>();
    private int bytesLeft = Yaml.MAX_BYTES;
    private int keysLeft = MOST_TABLE_KEYS;
    private boolean lostFile;

    public Includes(Declarations declared, Problems problems) {
        this.declared = declared;
        this.problems = problems;
    }

    public RulesMap readRoot(Path file) {
        String text = text(file);
        beingRead.put(IncludedPaths.identity(file), file);
        return root(document(file.toString(), text), file);
    }

    public RulesMap readRoot(YamlNode rules, Path holder) {
        return root(rules, holder);
    }

    public RulesMap readRoot(String name, byte[] text) {
        return root(document(name, text(name, text)), null);
    }

    /** Whether an included file could not be read. Each use of a name that it declares would be one more error. */
    public boolean lostFile() {
        return lostFile;
    }

    private RulesMap root(YamlNode document, @Nullable Path file) {
        RulesMap top = gather(document, file);
        declared.add(top);
        for (RulesMap addition : additions) {
            declared.amend(addition);
            Stream.of("name", "version").filter(addition::has).forEach(key -> top.replace(key, addition.get(key)));
        }
        return top;
    }

    /** A file's own sections, once all that it includes has been read. */
    private RulesMap gather(YamlNode document, @Nullable Path file) {
        if (!(document instanceof Mapping)) {
            throw new BadInput(
                    document.place(),
                    "rules must be a map with keys such as aggregation, attributes and effects, not "
                            + document.describe() + ".");
        }
        RulesMap fields = new RulesValue(problems, "", "", document).fields(RuleKeys.RULES);
        for (RulesValue include : fields.get("include").list(item -> item)) {
            try {
                include(include, file);
            } catch (BadInput unreadable) {
                lostFile = true;
                unreadable.problems().forEach(problems::error);
                if (bytesLeft < 0 || keysLeft < 0) {
                    problems.throwIfErrors();
                }
            }
        }
        return fields;
    }

    private void include(RulesValue item, @Nullable Path from) {
        if (from == null) {
            throw new BadInput(
                    item.place(), "rules sent as text cannot include files. Publish them with \"ledger publish\".");
        }
        RulesMap include = item.isMap() ? item.fields(RuleKeys.INCLUDE) : null;
        List<String> kinds = KINDS.stream()
                .filter(key -> include != null && include.has(key))
                .toList();
        if (include == null || kinds.size() != 1) {
            throw new BadInput(
                    item.place(),
                    "an include names one file, under " + Wording.either(KINDS) + ", as in {rules: common.yaml}.");
        }
        String kind = kinds.get(0);
        if (!kind.equals("attributes")) {
            include.forbid("is only for an include of attributes.", "bounds");
        }
        if (!kind.equals("curves")) {
            include.forbid("is only for an include of curves.", "interpolation");
        }
        Path file = IncludedPaths.locate(include.get(kind), from);
        refuseLoop(item, file);
        if (done.add(kind + IncludedPaths.identity(file) + options(include))) {
            read(kind, file, include);
        }
    }

    /** A file that is included twice is read once, unless the two includes would read it differently. */
    private static String options(RulesMap include) {
        return " " + include.get("bounds").truth(false) + " " + CurveReader.interpolation(include.get("interpolation"));
    }

    private void read(String kind, Path file, RulesMap include) {
        String name = file.toString();
        String text = text(file);
        RulesValue whole = include.whole();
        switch (kind) {
            case "attributes" ->
                AttributeTable.read(name, text, problems)
                        .forEach(row -> declared.attributeRows.declare(row, include.get("bounds")));
            case "curves" -> CurveTable.read(name, text, problems).forEach(curve -> declare(curve, include));
            case "tags" -> TagList.read(name, text).forEach(tag -> declared.tags.declare(whole.with(tag)));
            default -> {
                Path identity = IncludedPaths.identity(file);
                beingRead.put(identity, file);
                try {
                    if (kind.equals("rules")) {
                        declared.add(gather(document(name, text), file));
                    } else {
                        documentIfAny(name, text).ifPresent(document -> additions.add(gather(document, file)));
                    }
                } finally {
                    beingRead.remove(identity);
                }
            }
        }
    }

    private void declare(Entry curve, RulesMap include) {
        keysLeft -= ((Mapping) curve.value()).entries().size();
        if (keysLeft < 0) {
            throw new BadInput(
                    curve.place(), "the curve tables hold more values than the limit of " + MOST_TABLE_KEYS + ".");
        }
        declared.curves.declare(include.whole(), CurveReader.fromTable(curve, include.get("interpolation")));
    }

    private void refuseLoop(RulesValue include, Path file) {
        Path first = beingRead.get(IncludedPaths.identity(file));
        if (first != null) {
            String loop = beingRead.values().stream()
                    .dropWhile(open -> !open.equals(first))
                    .map(open -> open.getFileName() + " includes ")
                    .collect(joining());
            throw new BadInput(include.place(), "the includes form a loop: " + loop + first.getFileName() + ".");
        }
        if (beingRead.size() > Limits.NESTING) {
            throw new BadInput(include.place(), "includes are nested deeper than the limit of " + Limits.NESTING + ".");
        }
    }

    private String text(Path file) {
        return text(file.toString(), TextFile.head(file, bytesLeft + 1));
    }

    private String text(String name, byte[] bytes) {
        bytesLeft -= bytes.length;
        if (bytesLeft < 0) {
            throw new BadInput(Place.of(name), "the rules, with their includes, are larger than the limit of 16 MiB.");
        }
        return TextFile.decode(name, bytes);
    }

    private YamlNode document(String name, String text) {
        return documentIfAny(name, text)
                .orElseThrow(() -> new BadInput(
                        Place.of(name), "the file is empty. Rules need at least \"aggregation: unreal\"."));
    }

    private Optional<YamlNode> documentIfAny(String name, String text) {
        List<YamlNode> documents = Yaml.parse(name, text, problems::error, declared::checkRoom);
        if (documents.size() > 1) {
            throw new BadInput(
                    documents.get(1).place(),
                    "a rules file holds one document, and a second starts here. Remove the ---.");
        }
        return documents.stream().findFirst();
    }
}
