package effectledger.formats.unreal.importer;

import effectledger.formats.unreal.vocabulary.Unsure;
import effectledger.formats.unreal.yaml.Keys;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** An effect or an ability as it will stand in the rules, with the reasons why it is not all there. */
final class Draft {
    /** Starts the notes that make an effect {@code reported}. */
    static final String UNCHECKED = "unchecked, since ";

    final Keys keys = new Keys();

    private final Set<String> notes = new LinkedHashSet<>();
    private boolean reported;

    /** Something is left out or left to the game, and the rest can still be checked. */
    void note(String reason) {
        notes.add(reason);
    }

    /** None of the effect can be checked. */
    void report(String reason) {
        reported = true;
        note(UNCHECKED + reason);
    }

    /** For a part without which the rules would hold the game to the wrong thing. */
    <T> Optional<T> orReport(Supplier<T> part) {
        try {
            return Optional.of(part.get());
        } catch (Unsure e) {
            report(e.reason());
            return Optional.empty();
        }
    }

    boolean isReported() {
        return reported;
    }

    List<String> notes() {
        return List.copyOf(notes);
    }
}
