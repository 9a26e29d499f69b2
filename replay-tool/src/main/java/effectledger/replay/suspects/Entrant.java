package effectledger.replay.suspects;

import static java.util.Comparator.comparingDouble;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A player while the ranking is worked out. */
final class Entrant {
    private static final int MOST_REASONS = 5;
    private static final int MOST_MATCHES = 5;
    /** Most honest players have a reason about this strong, so a weaker one says nothing. */
    private static final double LEAST_SCORE_EXPLAINED = 0.25;

    final long played;

    private final String player;
    private final @Nullable String name;
    private final long checked;
    private final boolean cut;
    private final List<Reason> worthTelling = new ArrayList<>();
    private @Nullable Reason strongestOfTheRest;

    Entrant(Dossier dossier) {
        player = dossier.player();
        name = dossier.name();
        played = dossier.evidence().getMatches();
        checked = dossier.evidence().getChecked();
        cut = dossier.evidence().getCut();
    }

    void add(Reason reason) {
        if (reason.isWorthTelling()) {
            worthTelling.add(reason);
        } else if (strongestOfTheRest == null || reason.surprise() > strongestOfTheRest.surprise()) {
            strongestOfTheRest = reason;
        }
    }

    /** Ask after the last test. */
    Suspect judge() {
        List<Reason> reasons = Stream.concat(worthTelling.stream(), Stream.ofNullable(strongestOfTheRest))
                .sorted(comparingDouble(reason -> -reason.score()))
                .toList();
        double score = reasons.isEmpty() ? 0 : reasons.get(0).score();
        List<Reason> told = reasons.stream()
                .filter(reason -> reason.isWorthTelling() || reason.score() >= Math.max(score, LEAST_SCORE_EXPLAINED))
                .toList();
        List<Reason> shown = told.subList(0, Math.min(told.size(), MOST_REASONS));
        List<String> words = new ArrayList<>();
        shown.forEach(reason -> words.add(reason.inWords()));
        if (told.size() > shown.size()) {
            words.add("And " + (told.size() - shown.size()) + " weaker.");
        }
        if (cut) {
            words.add("They have more measures than are kept, so some were not compared.");
        }
        Stream<String> matches = shown.stream().flatMap(reason -> reason.matches().get().stream());
        return new Suspect(
                player,
                name,
                Math.floor(score * 100) / 100,
                score >= 1,
                played,
                checked,
                words,
                matches.distinct().limit(MOST_MATCHES).toList());
    }
}
