package effectledger.engine.effects;

import effectledger.engine.Limits;
import effectledger.engine.journal.Journal;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.FollowUp;
import effectledger.engine.rules.FollowUpValues;
import effectledger.engine.rules.Tags;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedMatch;
import effectledger.schemas.Application;
import effectledger.schemas.Driver;
import effectledger.schemas.FollowUpRule;
import effectledger.schemas.Side;
import effectledger.schemas.Spec;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The queue of effects that other effects call for: first in, first out, and empty between commands and timers. */
public final class FollowUpQueue {
    /** The spec is made when its turn comes. With {@code executionsOnly} it is a lasting effect's {@code executeOn}. */
    record Queued(Effect effect, Spec parent, FoldedActor target, long cause, boolean executionsOnly) {}

    private final MatchInPlay match;
    private final CompiledRulebook book;
    private final FoldedMatch state;
    private final Journal journal;
    private final Deque<Queued> queue = new ArrayDeque<>();
    private int taken;

    FollowUpQueue(MatchInPlay match) {
        this.match = match;
        book = match.book;
        state = match.state;
        journal = match.journal;
    }

    public boolean reportedByGame() {
        return state.terms().getFollowUps() == Driver.reported;
    }

    /** For those that a real server reports as applications of their own. */
    public void queue(List<FollowUpRule> rules, Spec parent, FoldedActor parentTarget) {
        queue(rules, parent, parentTarget, 1);
    }

    /** The same for a parent that has so many stacks. */
    void queue(List<FollowUpRule> rules, Spec parent, FoldedActor parentTarget, int stacks) {
        if (!rules.isEmpty() && !reportedByGame()) {
            queueAlways(rules, parent, parentTarget, stacks);
        }
    }

    /** The same for an execution's, whose values it has computed. */
    void queueComputed(List<FollowUp> followUps, Spec parent, FoldedActor parentTarget) {
        for (int i = 0; i < followUps.size(); i++) {
            FollowUp followUp = followUps.get(i);
            FoldedActor target = reportedByGame() ? null : targetOf(followUp.rule(), parent, parentTarget);
            if (target != null) {
                add(followUp, parent, target);
            }
        }
    }

    /** For those that stand for game code, which no server reports. */
    void queueAlways(List<FollowUpRule> rules, Spec parent, FoldedActor parentTarget) {
        queueAlways(rules, parent, parentTarget, 1);
    }

    private void queueAlways(List<FollowUpRule> rules, Spec parent, FoldedActor parentTarget, int stacks) {
        for (int i = 0; i < rules.size(); i++) {
            FollowUpRule rule = rules.get(i);
            FoldedActor target = targetOf(rule, parent, parentTarget);
            if (target != null) {
                add(computed(rule, parent, parentTarget, stacks), parent, target);
            }
        }
    }

    void queueExecutions(Effect effect, Spec parent, FoldedActor target) {
        add(effect, parent, target, true);
    }

    /** Forgets those that are waiting. */
    public void drop() {
        queue.clear();
    }

    /** The next one; or null once the queue is empty or has run too long, and is ready for the next command or timer. */
    @Nullable
    Queued next() {
        Queued next = queue.isEmpty() || journal.size.dropsNextStep() ? null : queue.poll();
        if (next != null && taken++ < Limits.FOLLOW_UPS) {
            return next;
        }
        if (next != null) {
            journal.raiseLoop(next.target().id(), "more than 1,000 follow-ups; the rest were dropped");
        }
        queue.clear();
        taken = 0;
        return null;
    }

    /** Null if it is not to be queued. */
    private @Nullable FoldedActor targetOf(FollowUpRule rule, Spec parent, FoldedActor parentTarget) {
        if (!Tags.meet(rule.getWhen(), parent.getSourceTags(), parentTarget.heldTags())) {
            return null;
        }
        return rule.getTo() == Side.target ? parentTarget : sourceOf(parent);
    }

    /** Its formulas see what its parent would. A finding names the follow-up, since a parent need not be an effect. */
    private FollowUp computed(FollowUpRule rule, Spec parent, FoldedActor parentTarget, int stacks) {
        if (!FollowUpValues.areGivenBy(rule)) {
            return FollowUp.inheriting(rule);
        }
        Effect effect = book.effects.get(rule.getEffect());
        Spec seen = SpecCopies.copy(parent);
        seen.setEffect(effect.name);
        seen.setFollowsSource(true);
        Application application = new Application(seen, null, List.of(), List.of(), null, List.of(), null, null);
        return book.valuesOf(rule).in(match.scope(effect, application, parentTarget, stacks));
    }

    private void add(FollowUp followUp, Spec parent, FoldedActor target) {
        Spec own = SpecCopies.with(parent, followUp.level(), followUp.setByCaller());
        add(book.effects.get(followUp.rule().getEffect()), own, target, false);
    }

    private void add(Effect effect, Spec parent, FoldedActor target, boolean executionsOnly) {
        // One past the limit is enough to raise the finding.
        if (taken + queue.size() <= Limits.FOLLOW_UPS) {
            queue.add(new Queued(effect, SpecCopies.handedDown(parent), target, journal.leadSeq(), executionsOnly));
        }
    }

    private @Nullable FoldedActor sourceOf(Spec spec) {
        return spec.getSource() == null ? null : state.actor(spec.getSource());
    }
}
