package effectledger.replay.audit;

import effectledger.engine.Actor;
import effectledger.engine.Decider;
import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.engine.TooManyEvents;
import effectledger.randomfights.RandomFight;
import effectledger.replay.Rerun;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Driver;
import effectledger.schemas.EffectRule;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.FollowUpRule;
import effectledger.schemas.Rules;
import effectledger.testkit.recorded.GameReport;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A random fight in which the ledger stands in for the game. Random commands also lie, which an honest game does not,
 * so here the ledger runs all timers and follow-ups, an {@code observe} tells the truth, and a command that would be
 * accused is left out. So is one after which effects never settle, such as one that inhibits itself: a game would hang
 * there. If a timer brings that about, the fight stops.
 */
final class HonestFight {
    private static final int LENGTH = 120;
    private static final int MOST_EVENTS = 500;
    private static final Set<String> LEFT_OUT = Set.of("out-of-range", "unbacked-effect", "loop");

    /** What one command gave. */
    record Step(List<Event> events, Checkpoint after) {
        Event answer() {
            return events.stream()
                    .filter(event -> event.getCommand() != null)
                    .findFirst()
                    .orElseThrow();
        }
    }

    final Rulebook book;
    final List<Step> steps = new ArrayList<>();

    /** Null until one has been made. */
    Forgery forgery;

    /** Plays it. From its second third on, each application is offered to the forger until that takes one. */
    HonestFight(long seed, Forger forger) {
        RandomFight fight = RandomFight.of(seed, LENGTH);
        book = Rulebook.compile(withoutUnbackableEffects(fight.rules()), Plugins.none());
        for (Command random : fight.commands()) {
            if (!steps.isEmpty() && random.getTMicros() > last().getHeader().getTMicros()) {
                Step timers = decide(book, Rerun.standIn(fight.match(), 0, random.getTMicros()));
                if (timers == null) {
                    return;
                }
                steps.add(timers);
            }
            Command command = truthful(random);
            Step step = decide(book, command);
            if (step == null) {
                continue;
            }
            if (forger != null && forgery == null && random.getSeq() > LENGTH / 3) {
                forgery = forger.attempt(this, command, step);
                step = forgery == null ? step : forgery.step();
            }
            steps.add(step);
        }
    }

    List<Event> events() {
        return steps.stream().flatMap(step -> step.events().stream()).toList();
    }

    List<GameReport.Told> report(Driver deaths) {
        return GameReport.of(book.model(), deaths, events());
    }

    /** What the command would give next, under those rules. It is not kept. Null if it is to be left out. */
    Step decide(Rulebook rules, Command command) {
        MatchState state = steps.isEmpty() ? new MatchState() : MatchState.restore(last());
        List<Event> events = new ArrayList<>();
        try {
            new Decider(rules, state)
                    .limitedTo(MOST_EVENTS)
                    .decide(
                            Command.newBuilder(command)
                                    .setSeq(steps.size() + 1L)
                                    .build(),
                            events::add);
        } catch (TooManyEvents endless) {
            return null;
        }
        return events.stream().anyMatch(HonestFight::rulesOut) ? null : new Step(events, state.checkpoint());
    }

    private Checkpoint last() {
        return steps.get(steps.size() - 1).after();
    }

    private Command truthful(Command random) {
        Command.Builder command = Command.newBuilder(random).setTimers(null).setFollowUps(null);
        if (random.getType() == CommandType.observe) {
            Actor actor = MatchState.restore(last()).actor(random.getActor());
            command.setValue(actor == null ? 0 : actor.current(random.getAttribute()));
        }
        return command.build();
    }

    private static boolean rulesOut(Event event) {
        return event.getType() == EventType.Finding && LEFT_OUT.contains(event.getKind());
    }

    /**
     * The ledger lets its own follow-ups pass without their {@code needsAbility}. A game reports them as applications,
     * so no game could keep rules that demand an activation for an effect that also follows from another.
     */
    private static Rules withoutUnbackableEffects(Rules random) {
        Rules rules = Rules.newBuilder(random).build();
        Set<String> followUps = new HashSet<>();
        Stream.concat(
                        rules.getArchetypes().stream().flatMap(archetype -> archetype.getEffects().stream()),
                        rules.getEffects().stream().flatMap(HonestFight::followUpsOf))
                .forEach(followUp -> followUps.add(followUp.getEffect()));
        rules.getEffects().stream()
                .filter(effect -> followUps.contains(effect.getName()))
                .forEach(effect -> effect.setNeedsAbility(null));
        return rules;
    }

    private static Stream<FollowUpRule> followUpsOf(EffectRule effect) {
        List<FollowUpRule> onOverflow =
                effect.getStacking() == null ? List.of() : effect.getStacking().getOverflowEffects();
        return Stream.of(effect.getOnApply(), effect.getOnExpire(), effect.getOnRemove(), effect.getOnEnd(), onOverflow)
                .flatMap(List::stream);
    }
}
