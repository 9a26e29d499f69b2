package effectledger.engine.effects;

import effectledger.engine.FindingKind;
import effectledger.engine.Limits;
import effectledger.engine.RefusalReason;
import effectledger.engine.encoding.StoredSizes;
import effectledger.engine.rules.Effect;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.Schedule;
import effectledger.schemas.AbilityRule;
import effectledger.schemas.Debt;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where the game reports its own follow-ups: the costs and cooldowns that activations leave it owing. */
public final class OwedCosts {
    private final MatchInPlay match;

    public OwedCosts(MatchInPlay match) {
        this.match = match;
    }

    public static List<String> costAndCooldown(AbilityRule ability) {
        return Stream.of(ability.getCost(), ability.getCooldown())
                .filter(Objects::nonNull)
                .toList();
    }

    /** The actor's debts once it has activated the ability; null if they stay as they are. */
    public @Nullable List<Debt> afterActivating(AbilityRule ability, FoldedActor actor) {
        List<String> owed = costAndCooldown(ability);
        if (!match.followUps.reportedByGame() || owed.isEmpty()) {
            return null;
        }
        if (actor.debts().size() + owed.size() > Limits.DEBTS) {
            throw new Refusal(RefusalReason.LIMIT, "an actor may owe 256 costs and cooldowns");
        }
        match.sizeLimits.require(
                actor, owed.size() * StoredSizes.numbered(List.of(ability.getName())) + StoredSizes.numbered(owed));
        List<Debt> debts = new ArrayList<>(actor.debts());
        for (String effect : owed) {
            debts.add(new Debt(ability.getName(), match.book.effects.get(effect).name, match.nowMicros()));
        }
        return debts;
    }

    /** The actor's debts once an {@code apply} has paid the oldest for that effect; null if it owed none. */
    public static @Nullable List<Debt> afterPaying(Effect effect, FoldedActor actor) {
        for (int i = 0; i < actor.debts().size(); i++) {
            if (actor.debts().get(i).getEffect().equals(effect.name)) {
                return without(actor.debts(), i);
            }
        }
        return null;
    }

    /** Raises and writes off each debt that is older than the match's tolerance. */
    public void findSkipped(Deadlines deadlines) {
        for (Schedule.Debtor debtor = match.state.firstDebtor();
                debtor != null && deadlines.isLate(debtor.sinceMicros()) && match.journal.size.hasRoomForTimers();
                debtor = match.state.firstDebtor()) {
            FoldedActor actor = debtor.actor();
            if (match.state.isStale(actor)) {
                // What it owes may have been paid in the gap.
                Event writeOff = match.journal.draft(EventType.Recalculated, actor.id());
                writeOff.setDebts(List.of());
                match.journal.emitAlone(writeOff, null);
                continue;
            }
            Debt debt = actor.debts().get(0);
            Event finding = match.journal.draft(EventType.Finding, actor.id());
            finding.setAbility(debt.getAbility());
            finding.setEffect(debt.getEffect());
            finding.setDebts(without(actor.debts(), 0));
            match.journal.raiseAlone(FindingKind.SKIPPED_COST, match.journal.timed(finding, debt.getTMicros()), null);
        }
    }

    private static List<Debt> without(List<Debt> debts, int position) {
        List<Debt> left = new ArrayList<>(debts);
        left.remove(position);
        return left;
    }
}
