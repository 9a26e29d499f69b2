package effectledger.formats.rules.declared;

import static effectledger.formats.source.Wording.quote;

import effectledger.formats.source.BadInput;
import effectledger.formats.source.Place;
import effectledger.formats.source.YamlNode.Entry;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The things of one kind that the rules declare, in order. Names ignore letter case. */
public final class DeclaredNames {
    /** A name as declared, and what stands under it. */
    public record Declaration(String name, Place place, RulesValue body) {}

    private final String kind;
    private final int most;
    private final Map<String, Declaration> declared = new LinkedHashMap<>();
    private final Suggestions suggestions = new Suggestions();

    DeclaredNames(String kind, int most) {
        this.kind = kind;
        this.most = most;
    }

    DeclaredNames(String kind) {
        this(kind, Integer.MAX_VALUE);
    }

    /** The same for names that differ only in letter case, or in how their accents are encoded. */
    public static String fold(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }

    /** Declares each key of a section such as {@code effects:}. */
    void declareAll(RulesValue section) {
        section.entries().forEach(entry -> declare(section, entry));
    }

    void declare(RulesValue section, Entry entry) {
        RulesValue key = section.keyOf(entry);
        String name = key.name("");
        if (name.isEmpty()) {
            return;
        }
        RulesValue body = new RulesValue(section.problems(), kind + " " + name, name, entry.value());
        Declaration first = declared.putIfAbsent(fold(name), new Declaration(name, entry.place(), body));
        if (first != null) {
            String spelling = first.name().equals(name) ? "" : " as " + quote(first.name()) + " (names ignore case)";
            key.error("the " + kind + " " + quote(name) + " is already declared at " + first.place() + spelling
                    + ". Rename or remove one.");
        }
        checkRoom(declared.size(), entry.place());
    }

    /** Changes the declarations that a section of additions names, and declares the rest. */
    void amendAll(RulesValue section, Amendment amendment) {
        List<Entry> unknown = new ArrayList<>();
        for (Entry entry : section.entries()) {
            Declaration old = find(entry.key().strip());
            if (old == null) {
                unknown.add(entry);
                warnIfMistyped(section.keyOf(entry), entry.key().strip());
            } else {
                RulesValue body = old.body().with(amendment.of(old.body().node(), entry.value()));
                declared.put(fold(old.name()), new Declaration(old.name(), old.place(), body));
            }
        }
        unknown.forEach(entry -> declare(section, entry));
    }

    /** A slip, or an asset that was renamed, would leave what was meant unchanged in silence. */
    private void warnIfMistyped(RulesValue key, String name) {
        String hint = suggestions.of(name, () -> readAll(Declaration::name));
        if (!hint.isEmpty()) {
            key.warn("no other file has the " + kind + " " + quote(name) + ", so this declares it." + hint);
        }
    }

    void checkRoom(int count, Place newest) {
        if (count > most) {
            throw new BadInput(newest, "the rules have more " + kind + "s than the limit of " + most + ".");
        }
    }

    public Collection<Declaration> all() {
        return declared.values();
    }

    public <T> List<T> readAll(Function<Declaration, T> reader) {
        return declared.values().stream().map(reader).toList();
    }

    public @Nullable Declaration find(String name) {
        return declared.get(fold(name));
    }

    /** The declared spelling of the name that a value holds. An unknown name is an error. */
    public String resolve(RulesValue reference) {
        return resolve(reference.name(""), reference);
    }

    /** The same for a name that is part of a value. */
    public String resolve(String name, RulesValue within) {
        Declaration found = find(name);
        if (found != null) {
            return found.name();
        }
        if (!name.isEmpty()) {
            String article = "aeiou".indexOf(kind.charAt(0)) < 0 ? "a " : "an ";
            within.error(quote(name) + " is not " + article + kind + "."
                    + suggestions.of(name, () -> readAll(Declaration::name)));
        }
        return name;
    }
}
