package effectledger.engine.check;

import static java.util.Objects.requireNonNull;

import effectledger.engine.FindingKind;
import effectledger.engine.Hit;
import effectledger.engine.rehearsal.Closeness;
import effectledger.engine.rehearsal.Range;
import effectledger.engine.rehearsal.RuledWrites;
import effectledger.engine.rules.Arithmetic;
import effectledger.engine.rules.Attribute;
import effectledger.engine.state.FoldedActor;
import effectledger.schemas.Command;
import effectledger.schemas.Flow;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Holds a command's {@code damage} and {@code healing} to its writes, or to the rules' if it lists none. */
final class TotalCheck {
    private final Hearing hearing;
    private final RuledWrites ruled;
    /** For each attribute of the target, how far the writes move it. */
    private final Map<Attribute, Range> nets = new LinkedHashMap<>();

    TotalCheck(Hearing hearing, RuledWrites ruled) {
        this.hearing = hearing;
        this.ruled = ruled;
    }

    @Nullable
    Difference firstDifference() {
        Command command = hearing.command;
        if ((command.getDamage() == null && command.getHealing() == null) || !gatherNets()) {
            return null;
        }
        Difference inDamage = compare("damage", Flow.drains, command.getDamage());
        return inDamage != null ? inDamage : compare("healing", Flow.fills, command.getHealing());
    }

    static boolean isHealth(Hearing hearing, String attribute) {
        for (String health : requireNonNull(hearing.match.state.terms().getHealth())) {
            if (health.equalsIgnoreCase(attribute)) {
                return true;
            }
        }
        return false;
    }

    /** False if the rules cannot tell what the writes do to health, as when game code moves Damage into it. */
    private boolean gatherNets() {
        FoldedActor target = hearing.before().actor(hearing.own());
        if (hearing.command.getWrites() != null) {
            hearing.claims.writes.forEach((place, writes) ->
                    add(place, Range.of(RuledWrites.net(place.attribute(), target.base(place.attribute()), writes))));
        } else if (ruled.anythingMayBeWritten()
                || ruled.byPlace.values().stream().anyMatch(RuledWrites.Writes::unknown)) {
            return false;
        } else {
            ruled.byPlace.forEach((place, writes) -> add(place, writes.net()));
        }
        return !hearing.claims.writesUndeclared()
                && nets.keySet().stream()
                        .noneMatch(each -> each.rule.getReported() && !each.isMeta() && !isHealth(hearing, each.name));
    }

    private void add(RuledWrites.Place place, Range net) {
        if (place.actor().equals(hearing.own())) {
            nets.put(place.attribute(), net);
        }
    }

    /** Games differ in whether a write straight to health counts, and in whether a mana burn does. */
    private @Nullable Difference compare(String what, Flow flow, @Nullable Float claimed) {
        if (claimed == null) {
            return null;
        }
        Range passed = sum(attribute -> attribute.flow == flow, false);
        Range toHealth = sum(attribute -> attribute.flow == flow && reachesHealth(attribute), false);
        Range direct = sum(attribute -> !attribute.isMeta() && isHealth(hearing, attribute.name), flow == Flow.drains);
        Range expected = toHealth.plus(direct);
        boolean passes = nets.keySet().stream().anyMatch(attribute -> attribute.flow == flow);
        boolean allowed = expected.allows(claimed)
                || passed.plus(direct).allows(claimed)
                || (passes
                        && (passed.allows(claimed)
                                || toHealth.allows(claimed)
                                || passed.plus(new Range(0, hiddenByDraws(flow)))
                                        .allows(claimed)
                                || Closeness.agree(amounts(flow), claimed)))
                || (direct.most() > 0 && isWhatWasLeftOfIt(expected, claimed));
        return allowed
                ? null
                : new Difference(
                        FindingKind.WRONG_MAGNITUDE,
                        hearing.own(),
                        null,
                        expected.nearestTo(claimed),
                        (double) claimed,
                        what);
    }

    /** What is written straight to health may be what the shields let through. */
    private boolean isWhatWasLeftOfIt(Range written, float claimed) {
        Float absorbed = hearing.command.getAbsorbed();
        return absorbed != null && written.allows(claimed - absorbed);
    }

    /** A meta attribute passes on only the positive writes, so their sum can be more than the net. */
    private double amounts(Flow flow) {
        List<Hit.Output> writes = ruled.exact() || hearing.command.getWrites() == null
                ? ruled.byPlace.entrySet().stream()
                        .filter(entry -> entry.getKey().actor().equals(hearing.own()))
                        .flatMap(entry -> entry.getValue().each.stream())
                        .toList()
                : hearing.claims.writesInOrder.stream()
                        .filter(claimed -> claimed.place().actor().equals(hearing.own()))
                        .map(Claims.ClaimedWrite::write)
                        .toList();
        return writes.stream()
                .filter(write -> hearing.book.attributes.get(write.attribute()).flow == flow)
                .mapToDouble(write -> Math.max(0, Arithmetic.execute(write.op(), 0, write.magnitude())))
                .sum();
    }

    /** The same where the rules know only the range of the net: the most that negative writes take off it. */
    private double hiddenByDraws(Flow flow) {
        return ruled.exact() || hearing.command.getWrites() != null
                ? 0
                : ruled.all.stream()
                        .filter(write -> hearing.book.attributes.get(write.attribute()).flow == flow)
                        .mapToDouble(write -> Math.max(0, -write.magnitude()))
                        .sum();
    }

    private boolean reachesHealth(Attribute meta) {
        return meta.passesTo.stream().anyMatch(attribute -> isHealth(hearing, attribute.name));
    }

    private Range sum(Predicate<Attribute> counts, boolean falls) {
        return nets.entrySet().stream()
                .filter(entry -> counts.test(entry.getKey()))
                .map(entry -> (falls ? entry.getValue().negated() : entry.getValue()).positivePart())
                .reduce(Range.ZERO, Range::plus);
    }
}
