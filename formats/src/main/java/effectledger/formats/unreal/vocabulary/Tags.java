package effectledger.formats.unreal.vocabulary;

import effectledger.formats.rules.declared.DeclaredTags;
import effectledger.formats.source.Wording;
import effectledger.formats.unreal.asset.Properties;
import effectledger.formats.unreal.asset.UnreadableAsset;
import effectledger.formats.unreal.project.LeftOut;
import effectledger.formats.unreal.project.TableAsset;
import effectledger.formats.unreal.project.UnrealProject;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A project's gameplay tags: those that it lists, and those that its assets use, which C++ may declare. */
public final class Tags {
    private final UnrealProject project;
    private final Map<String, String> spellings = new TreeMap<>(Names.ORDER);

    public Tags(UnrealProject project, Consumer<LeftOut> leftOut) {
        this.project = project;
        project.config().tags().forEach(tag -> list(tag, "Config", leftOut));
        for (TableAsset table : project.tables(TableAsset.Kind.TAGS)) {
            try {
                table.read().rows().values().stream()
                        .map(row -> row.text("Tag"))
                        .filter(tag -> !tag.isEmpty())
                        .forEach(tag -> list(tag, table.shown(), leftOut));
            } catch (UnreadableAsset e) {
                leftOut.accept(LeftOut.file(table.shown(), e.reason()));
            }
        }
    }

    private void list(String tag, String file, Consumer<LeftOut> leftOut) {
        try {
            use(tag);
        } catch (UnreadableAsset e) {
            leftOut.accept(new LeftOut("tag", Wording.shorten(tag), file, false, e.reason()));
        }
    }

    /** The tag as the game knows it today. */
    public String use(String saved) {
        String tag = Names.fit(project.config().currentTag(saved));
        if (!DeclaredTags.isWellFormed(tag)) {
            throw new UnreadableAsset(Wording.quote(tag) + " is not a tag");
        }
        return spellings.computeIfAbsent(tag, first -> first);
    }

    public List<String> container(Properties holder, String name) {
        return holder.list(name, String.class).stream()
                .filter(tag -> !tag.equals("None"))
                .map(this::use)
                .distinct()
                .sorted(Names.ORDER)
                .toList();
    }

    /** A {@code GameplayTag} struct's tag, or nothing. */
    public String single(Properties tag) {
        return tag.text("TagName").isEmpty() ? "" : use(tag.text("TagName"));
    }

    public Collection<String> all() {
        return spellings.values();
    }

    /** Whether having {@code tag} is having {@code wanted}. */
    public static boolean matches(String tag, String wanted) {
        return (tag + ".").regionMatches(true, 0, wanted + ".", 0, wanted.length() + 1);
    }
}
