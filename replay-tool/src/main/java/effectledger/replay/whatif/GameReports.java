package effectledger.replay.whatif;

import static java.util.Objects.requireNonNullElse;

import effectledger.engine.Actor;
import effectledger.schemas.AttributeRule;
import effectledger.schemas.Authority;
import effectledger.schemas.Bound;
import effectledger.schemas.Command;
import effectledger.schemas.Driver;
import effectledger.schemas.EffectRule;
import effectledger.schemas.Event;
import effectledger.schemas.Rules;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * A game that runs its own timers and follow-ups reports what came of the fight as it was. This tells which of those
 * reports have lost their cause in the changed run.
 */
final class GameReports {
    final TakenTimers timers;
    final LostUses uses;

    private final WhatIfRun before;
    private final WhatIfRun after;
    private final RuleIndex own;
    private final RuleIndex patch;
    private final boolean reportsFollowUps;
    private final Set<String> otherFollowUps = new TreeSet<>();
    private final Set<String> unknownDraws = new TreeSet<>();

    GameReports(WhatIfRun before, WhatIfRun after, Rules own, Rules patch) {
        this.before = before;
        this.after = after;
        this.own = new RuleIndex(own);
        this.patch = patch.equals(own) ? this.own : new RuleIndex(patch);
        timers = new TakenTimers(before, after, this.own, this.patch);
        uses = new LostUses(this.patch);
        reportsFollowUps = before.state.terms().getFollowUps() == Driver.reported;
    }

    /** Asked once the run as it was has taken the command, and before the changed one does. */
    boolean isVoid(Command command) {
        return timers.replaces(command)
                || (reportsFollowUps && uses.includes(command, before.answer()))
                || (before.state.terms().getAuthority() == Authority.game && followsAvoidedDeath(command));
    }

    /** Both runs have taken the command. */
    void follow() {
        timers.follow();
        Event answer = before.answer();
        EffectRule was = own.effect(answer.getEffect());
        EffectRule is = patch.effect(answer.getEffect());
        if (reportsFollowUps
                && was != null
                && is != null
                && !patch.followUps(is).equals(own.followUps(was))) {
            otherFollowUps.add(is.getName());
        }
    }

    void noteUnknownDraws(String effect) {
        unknownDraws.add(effect);
    }

    /** What the changed run could not do as the patch says. */
    List<String> limits() {
        List<String> limits = new ArrayList<>(timers.limits());
        otherFollowUps.forEach(effect -> limits.add("The patch changes what follows " + effect
                + ", which the ledger cannot try: the game reports its follow-ups."));
        if (reportsFollowUps) {
            uses.untraced()
                    .forEach(
                            ability -> limits.add(
                                    "The ledger cannot tell which effects came of " + ability
                                            + ", so they happen even where it is not used. Name them in its rules, or send their \"ability\"."));
        }
        unknownDraws.forEach(effect -> limits.add("The game did not send the draws of " + effect
                + ", so a small change to it goes unseen. Give the rules that it followed with --baseline."));
        return limits;
    }

    /** Whether it is an {@code onMin} effect, or a removal for tags, on an actor who is at that minimum only as it was. */
    private boolean followsAvoidedDeath(Command command) {
        String target = command.getTarget();
        EffectRule effect = patch.effect(before.answer().getEffect());
        if (target == null || effect == null) {
            return false;
        }
        return patch.withOnMin().stream()
                .filter(attribute -> switch (command.getType()) {
                    case apply ->
                        attribute.getOnMin().stream()
                                .anyMatch(followUp -> followUp.getEffect().equalsIgnoreCase(effect.getName()));
                    case remove -> effect.getRemoveWhen() != null;
                    default -> false;
                })
                .anyMatch(attribute -> isAtMin(before, target, attribute) && !isAtMin(after, target, attribute));
    }

    private static boolean isAtMin(WhatIfRun run, String id, AttributeRule attribute) {
        Actor actor = run.state.actor(id);
        Bound min = attribute.getMin();
        float least = min == null ? 0 : requireNonNullElse(min.getValue(), 0f);
        return actor != null
                && actor.attributes().stream()
                        .anyMatch(value -> value.getAttribute().equalsIgnoreCase(attribute.getName())
                                && value.getCurrent() <= least);
    }
}
