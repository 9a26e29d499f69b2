package effectledger.formats.rules.declared;

import static effectledger.formats.source.Wording.quote;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The tags of the rules. Once any is listed, only listed tags and their parents may be used. */
public final class DeclaredTags {
    private static final Pattern MALFORMED = Pattern.compile("^\\.|\\.$|\\.\\.|\\.\\s|\\s\\.|[,\"']");

    private final NavigableMap<String, String> listed = new TreeMap<>();
    private final UndeclaredNames unlisted = new UndeclaredNames();
    private final Suggestions suggestions = new Suggestions();

    /** Lists a tag. Lists from several files may overlap. */
    String declare(RulesValue value) {
        String tag = wellFormed(value);
        return tag.isEmpty() ? tag : listed.computeIfAbsent(DeclaredNames.fold(tag), folded -> tag);
    }

    /** Sorted, since the order of a list of tags means nothing. */
    public List<String> listed() {
        return List.copyOf(listed.values());
    }

    public List<String> resolveAll(RulesValue tags) {
        return tags.list(this::resolve);
    }

    public String resolve(RulesValue value) {
        String tag = wellFormed(value);
        if (tag.isEmpty() || listed.isEmpty()) {
            return unlisted.resolve(tag);
        }
        String folded = DeclaredNames.fold(tag);
        String exact = listed.get(folded);
        if (exact != null) {
            return exact;
        }
        Map.Entry<String, String> child = listed.ceilingEntry(folded + ".");
        if (child != null && child.getKey().startsWith(folded + ".")) {
            List<String> parts = List.of(child.getValue().split("\\.", -1));
            return String.join(".", parts.subList(0, tag.split("\\.", -1).length));
        }
        String hint = suggestions.of(tag, listed::values);
        value.error(quote(tag) + " is not among the listed tags." + (hint.isEmpty() ? " Add it to tags." : hint));
        return tag;
    }

    public static boolean isWellFormed(String tag) {
        return !MALFORMED.matcher(tag).find();
    }

    private static String wellFormed(RulesValue value) {
        String tag = value.name("");
        if (!isWellFormed(tag)) {
            value.error(quote(tag) + " is not a tag. Join words with dots, as in State.Burning,"
                    + " and put several tags in [ ].");
            return "";
        }
        return tag;
    }
}
