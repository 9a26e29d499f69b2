package effectledger.engine.redecide;

import static effectledger.engine.rules.Arithmetic.held;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.rehearsal.Closeness;
import effectledger.schemas.Command;
import effectledger.schemas.Op;
import effectledger.schemas.ReportedWrite;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a command executed, and what it would have.
 *
 * @param reported what to report in place of the game's {@code writes}; null if they stand
 */
record ChangedWrites(
        List<ReportedWrite> before,
        List<ReportedWrite> after,
        @Nullable List<ReportedWrite> reported) {

    static ChangedWrites carriedOver(Command command) {
        List<ReportedWrite> writes = Rewrites.listed(command.getWrites());
        return new ChangedWrites(writes, writes, null);
    }

    /** For a tick that the game never had. */
    static ChangedWrites only(Ruled is, String own) {
        List<ReportedWrite> writes = new ArrayList<>();
        byPlace(is, own).values().forEach(writes::addAll);
        return new ChangedWrites(List.of(), writes, writes);
    }

    /** @param overruled whether the game's numbers are to be replaced, rather than moved */
    static ChangedWrites of(Command command, Ruled was, Ruled is, boolean overruled) {
        String own = requireNonNull(command.getTarget());
        Map<String, List<ReportedWrite>> ruledBefore = byPlace(was, own);
        Map<String, List<ReportedWrite>> ruledAfter = byPlace(is, own);
        Map<String, List<ReportedWrite>> games = command.getWrites() == null ? ruledBefore : byPlace(command, own);
        Set<String> places = new LinkedHashSet<>(games.keySet());
        places.addAll(ruledBefore.keySet());
        places.addAll(ruledAfter.keySet());
        // Which draws the game made, and when it made the spec, shows only in its number.
        boolean leftOpen = was.writes().drawn() || was.effect().readsSpecTime();

        List<ReportedWrite> before = new ArrayList<>();
        List<ReportedWrite> after = new ArrayList<>();
        List<ReportedWrite> reported = new ArrayList<>();
        boolean changed = false;
        for (String place : places) {
            List<ReportedWrite> game = games.getOrDefault(place, List.of());
            List<ReportedWrite> old = ruledBefore.getOrDefault(place, List.of());
            List<ReportedWrite> now = ruledAfter.getOrDefault(place, List.of());
            boolean undeclared = now.isEmpty()
                    && !game.isEmpty()
                    && is.effect().book.attributes.find(game.get(0).getAttribute()) == null;
            boolean stands = undeclared || agree(overruled ? game : old, now);
            boolean inProportion = !overruled && leftOpen && onlyAdd(game) && onlyAdd(old) && onlyAdd(now);
            boolean gamesOwn = undeclared || inProportion || overruled || (old.isEmpty() && now.isEmpty());
            List<ReportedWrite> moved = inProportion ? inProportion(game, old, now) : now;
            before.addAll(gamesOwn ? game : old);
            after.addAll(gamesOwn && stands ? game : moved);
            reported.addAll(stands ? game : moved);
            changed |= !stands;
        }
        return new ChangedWrites(before, after, changed && command.getWrites() != null ? reported : null);
    }

    private static List<ReportedWrite> inProportion(
            List<ReportedWrite> game, List<ReportedWrite> old, List<ReportedWrite> now) {
        if (Closeness.agree(sum(old), 0) || now.isEmpty() || Closeness.agree(sum(game), sum(old))) {
            return now;
        }
        double factor = sum(now) / sum(old);
        return game.stream()
                .map(write -> new ReportedWrite(
                        write.getAttribute(),
                        write.getOp(),
                        held((float) (write.getMagnitude() * factor)),
                        write.getActor()))
                .toList();
    }

    private static boolean agree(List<ReportedWrite> one, List<ReportedWrite> other) {
        return one.size() == other.size()
                && IntStream.range(0, one.size())
                        .allMatch(i -> one.get(i).getOp() == other.get(i).getOp()
                                && Closeness.agree(
                                        one.get(i).getMagnitude(), other.get(i).getMagnitude()));
    }

    private static boolean onlyAdd(List<ReportedWrite> writes) {
        return writes.stream().allMatch(write -> write.getOp() == Op.AddBase);
    }

    private static double sum(List<ReportedWrite> writes) {
        return writes.stream().mapToDouble(ReportedWrite::getMagnitude).sum();
    }

    private static Map<String, List<ReportedWrite>> byPlace(Ruled ruled, String own) {
        Map<String, List<ReportedWrite>> places = new LinkedHashMap<>();
        ruled.writes().byPlace.forEach((place, writes) -> {
            String other = place.actor().equals(own) ? null : place.actor();
            writes.each.forEach(write ->
                    add(new ReportedWrite(write.attribute(), write.op(), write.magnitude(), other), own, places));
        });
        return places;
    }

    private static Map<String, List<ReportedWrite>> byPlace(Command command, String own) {
        Map<String, List<ReportedWrite>> places = new LinkedHashMap<>();
        requireNonNull(command.getWrites()).forEach(write -> add(write, own, places));
        return places;
    }

    private static void add(ReportedWrite write, String own, Map<String, List<ReportedWrite>> places) {
        String actor = requireNonNullElse(write.getActor(), own);
        String place = actor.length() + ":" + actor + write.getAttribute().toLowerCase(Locale.ROOT);
        places.computeIfAbsent(place, absent -> new ArrayList<>()).add(write);
    }
}
