package effectledger.replay.report.html;

import effectledger.replay.DisplayNames;
import java.text.Bidi;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the page calls actors, and how it keeps any text of a user's from disturbing the text around it. */
final class PageNames {
    private static final Pattern TURNS_TEXT = Pattern.compile("[\\u202a-\\u202e\\u2066-\\u2069\\u2029]");

    private final Map<String, String> byId;
    private final Map<String, Set<String>> idsByLook = new HashMap<>();

    PageNames(Map<String, String> byId) {
        this.byId = byId;
        byId.forEach((id, name) -> {
            idsByLook
                    .computeIfAbsent(DisplayNames.look(id), look -> new HashSet<>())
                    .add(id);
            idsByLook
                    .computeIfAbsent(DisplayNames.look(name), look -> new HashSet<>())
                    .add(id);
        });
    }

    /** Its name; its id if that is blank; both if another actor has that name or id. */
    String of(@Nullable String actor) {
        if (actor == null) {
            return "(nobody)";
        }
        String name = byId.getOrDefault(actor, actor);
        if (name.equals(actor) || DisplayNames.isBlank(name)) {
            return id(actor);
        }
        boolean shared =
                idsByLook.getOrDefault(DisplayNames.look(name), Set.of()).size() > 1;
        return shared ? isolated(name) + " (" + id(actor) + ")" : isolated(name);
    }

    /** Two ids never look alike: whatever is invisible in one is spelled out. */
    static String id(String id) {
        return isolated(spelledOut(DisplayNames.INVISIBLE, id));
    }

    /** Marks that turn text round are spelled out, and writing from right to left is set apart. */
    static String isolated(String text) {
        String shown = spelledOut(DisplayNames.isBlank(text) ? DisplayNames.INVISIBLE : TURNS_TEXT, text);
        return Bidi.requiresBidi(shown.toCharArray(), 0, shown.length()) ? "\u2068" + shown + "\u2069" : shown;
    }

    private static String spelledOut(Pattern characters, String text) {
        return characters.matcher(text).replaceAll(found -> "[U+%04X]"
                .formatted(found.group().codePointAt(0)));
    }
}
