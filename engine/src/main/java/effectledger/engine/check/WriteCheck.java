package effectledger.engine.check;

import effectledger.engine.FindingKind;
import effectledger.engine.Hit;
import effectledger.engine.rehearsal.Closeness;
import effectledger.engine.rehearsal.Rehearsal;
import effectledger.engine.rehearsal.RuledWrites;
import effectledger.engine.rehearsal.StagedActor;
import effectledger.engine.rules.Attribute;
import effectledger.schemas.Op;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares a command's {@code writes}, and its {@code damage} and {@code healing}, with what the rules executed. */
final class WriteCheck {
    private final Hearing hearing;
    private final Rehearsal rehearsal;
    private final RuledWrites ruled;

    private WriteCheck(Hearing hearing, Rehearsal rehearsal) {
        this.hearing = hearing;
        this.rehearsal = rehearsal;
        ruled = rehearsal.writes;
    }

    static @Nullable Difference firstDifference(Hearing hearing, Rehearsal rehearsal) {
        Difference inWrites = new WriteCheck(hearing, rehearsal).inWrites();
        return inWrites != null ? inWrites : new TotalCheck(hearing, rehearsal.writes).firstDifference();
    }

    private @Nullable Difference inWrites() {
        if (hearing.command.getWrites() == null || ruled.anythingMayBeWritten()) {
            return null;
        }
        Set<RuledWrites.Place> places = new LinkedHashSet<>(ruled.byPlace.keySet());
        places.addAll(hearing.claims.writes.keySet());
        return places.stream()
                .filter(this::canBeJudged)
                .map(place -> at(place, hearing.claims.writes.getOrDefault(place, List.of())))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** The game's actor may lack an attribute that it never reported, and Unreal then skips the write. */
    private boolean canBeJudged(RuledWrites.Place place) {
        StagedActor actor = hearing.before().staged(place.actor());
        RuledWrites.Writes writes = ruled.byPlace.get(place);
        Attribute attribute = place.attribute();
        return actor != null
                && actor.recorded.has(attribute)
                && (writes == null || !writes.unknown())
                && (attribute.isMeta()
                        || actor.recorded.reported(attribute) != null
                        || hearing.claims.writes.containsKey(place));
    }

    private @Nullable Difference at(RuledWrites.Place place, List<Hit.Output> claimed) {
        RuledWrites.Writes writes = ruled.byPlace.get(place);
        float base = hearing.before().actor(place.actor()).base(place.attribute());
        double net = RuledWrites.net(place.attribute(), base, claimed);
        if (writes == null) {
            boolean nothing = claimed.stream().allMatch(WriteCheck::addsNothing);
            return nothing
                    ? null
                    : difference(place, claimed.get(0).op(), null, (double)
                            claimed.get(0).magnitude());
        }
        boolean isTotal =
                claimed.isEmpty() || (claimed.size() == 1 && claimed.get(0).op() == Op.AddBase);
        if (!isTotal && !writes.drawn()) {
            return oneByOne(place, writes.each, claimed);
        }
        if (!isTotal) {
            Difference inCertain = oneByOne(place, writes.certain, claimed);
            // What is left over may be what was drawn.
            if (inCertain != null && inCertain.expected() != null && claimed.size() >= writes.each.size()) {
                return inCertain;
            }
        }
        double nearest = writes.net().nearestTo(net);
        boolean onlyAdds = writes.each.stream().allMatch(write -> write.op() == Op.AddBase);
        if (Closeness.agree(nearest, net, onlyAdds ? 0 : base)
                || (!writes.drawn() && isWhatBaseMoved(place, base, net, nearest))) {
            return null;
        }
        return difference(place, Op.AddBase, nearest, claimed.isEmpty() ? null : net);
    }

    /** The net change may be the one that a clamp left, which never goes the other way. */
    private boolean isWhatBaseMoved(RuledWrites.Place place, float base, double net, double ruledNet) {
        float after = rehearsal.match.actor(place.actor()).base(place.attribute());
        boolean isPartOfIt = Math.signum(net) != -Math.signum(ruledNet);
        return !place.attribute().isMeta() && isPartOfIt && Closeness.agree(after - base, net, base);
    }

    private @Nullable Difference oneByOne(
            RuledWrites.Place place, List<Hit.Output> expected, List<Hit.Output> claimed) {
        List<Hit.Output> extra = new ArrayList<>(claimed);
        List<Hit.Output> missing = new ArrayList<>();
        for (Hit.Output write : expected) {
            extra.stream()
                    .filter(said -> said.op() == write.op() && Closeness.agree(said.magnitude(), write.magnitude()))
                    .findFirst()
                    .ifPresentOrElse(extra::remove, () -> missing.add(write));
        }
        missing.removeIf(WriteCheck::addsNothing);
        if (missing.isEmpty()) {
            extra.removeIf(WriteCheck::addsNothing);
            return extra.isEmpty()
                    ? null
                    : difference(place, extra.get(0).op(), null, (double)
                            extra.get(0).magnitude());
        }
        Hit.Output first = missing.get(0);
        Double inItsPlace = extra.stream()
                .filter(said -> said.op() == first.op())
                .map(said -> (double) said.magnitude())
                .findFirst()
                .orElse(null);
        return difference(place, first.op(), (double) first.magnitude(), inItsPlace);
    }

    private static boolean addsNothing(Hit.Output write) {
        return (write.op() == Op.AddBase || write.op() == Op.AddFinal) && Closeness.agree(write.magnitude(), 0);
    }

    private static Difference difference(
            RuledWrites.Place place, Op op, @Nullable Double expected, @Nullable Double claimed) {
        Attribute attribute = place.attribute();
        String detail = "write " + op + (attribute.isMeta() ? " " + attribute.flow : "");
        return new Difference(FindingKind.WRONG_MAGNITUDE, place.actor(), attribute.name, expected, claimed, detail);
    }
}
