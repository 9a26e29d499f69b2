package effectledger.replay.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import effectledger.engine.Actor;
import effectledger.engine.Conventions;
import effectledger.engine.Instance;
import effectledger.engine.MatchState;
import effectledger.formats.json.CommandJson;
import effectledger.replay.measure.Impact;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Command;
import effectledger.schemas.Driver;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.testkit.recorded.GameReport.Told;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Random fights, played in the ledger and then reported as a game would. Set {@code -Dseeds} to try more. */
class RecordedRandomFightsTest {
    private static final Set<String> MOVES_HEALTH = Set.of("Shield", "Health", "MaxHealth", "Healing");
    private static final List<Consumer<Command>> OMISSIONS = List.of(
            command -> command.setWrites(null),
            command -> command.setModifiers(null),
            command -> command.setRolls(List.of()),
            command -> command.setPeriod(null),
            command -> {
                command.setDamage(null);
                command.setHealing(null);
            });

    static LongStream seeds() {
        return LongStream.range(Long.getLong("firstSeed", 0), Long.getLong("seeds", 15));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void recordedWithNoRulesItIsTheSameFightAndTheRulesFindNothing(long seed) {
        HonestFight fight = new HonestFight(seed, null);
        List<Told> report = fight.report(whoSeesDeaths(fight));
        Recording recording = Recording.of(commands(report));
        Map<Long, List<Event>> recorded =
                recording.events().stream().collect(Collectors.groupingBy(Event::getCommandSeq));

        assertThat(recording.events())
                .filteredOn(event -> event.getType() == EventType.Refused || event.getType() == EventType.Finding)
                .isEmpty();
        assertSameStates(fight, report, recorded);
        MatchState state = new MatchState();
        for (Told told : report) {
            List<Event> events = recorded.get(told.command().getSeq());
            if (told.command().getDamage() != null) {
                assertSameDamage(told, events, state.actor(told.command().getTarget()));
            }
            events.forEach(state::fold);
        }
        assertThat(deaths(recording.events())).containsExactlyInAnyOrderElementsOf(deaths(fight.events()));

        Audit audit = recording.auditedBy(fight.book);
        assertThat(audit.findings()).isEmpty();
        assertThat(audit.unchecked()).isEmpty();
        assertThat(audit.checked()).isEqualTo(audit.commands()).isEqualTo(report.size());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void whatAnHonestGameLeavesOutIsNotHeldAgainstIt(long seed) {
        HonestFight fight = new HonestFight(seed, null);
        List<Command> commands = commands(fight.report(Driver.ledger));
        Random random = new Random(seed);
        for (Command command : commands) {
            OMISSIONS.stream().filter(unused -> random.nextBoolean()).forEach(omission -> omission.accept(command));
        }

        assertThat(Recording.of(commands).auditedBy(fight.book).findings()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void oneForgedNumberIsOneFindingWithTheRightSuspect(Forger forger) {
        int forged = 0;
        for (long seed : seeds().toArray()) {
            HonestFight fight = new HonestFight(seed, forger);
            if (fight.forgery != null) {
                assertFoundOut(fight, forger);
                forged++;
            }
        }
        assertThat(forged).as("fights with room for a forgery").isGreaterThan((int) seeds().count() / 3);
    }

    private static void assertFoundOut(HonestFight fight, Forger forger) {
        List<Told> report = fight.report(Driver.ledger);
        Event forged = fight.forgery.step().answer();
        Command claim = report.stream()
                .filter(told -> told.events().get(0).getSeq() == forged.getSeq())
                .findFirst()
                .orElseThrow()
                .command();

        List<Audit.Finding> findings =
                Recording.of(commands(report)).auditedBy(fight.book).findings();

        assertThat(findings)
                .as("%s of command %d in %s", forger, claim.getSeq(), claim.getMatch())
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.kind()).isEqualTo(forger.kind);
                    assertThat(finding.commandSeq()).isEqualTo(claim.getSeq());
                    assertThat(finding.effect()).isEqualTo(forged.getEffect());
                    assertThat(finding.attribute()).isEqualTo(fight.forgery.attribute());
                    if (fight.forgery.beneficiary() != null) {
                        assertThat(finding.suspect()).isEqualTo(fight.forgery.beneficiary());
                        assertThat(finding.favours()).isTrue();
                    } else if (Boolean.TRUE.equals(finding.favours())) {
                        assertThat(finding.suspect()).isIn(forged.getSource(), forged.getActor());
                    } else {
                        assertThat(finding.suspect()).isEqualTo(forged.getSource());
                    }
                });
    }

    /**
     * The ledger reads deaths off the values after each command. A game must signal them itself if its values cannot
     * tell: where one execution both kills and heals, or a death is due to another command than the one that shows it.
     */
    private static Driver whoSeesDeaths(HonestFight fight) {
        List<Event> events = fight.events();
        for (Event death : events.stream().filter(Conventions::isDeath).toList()) {
            List<Event> shown = events.stream()
                    .filter(event -> event.getSeq() == death.getCause()
                            || death.getCause().equals(event.getCause()))
                    .filter(event -> death.getActor().equals(event.getActor()) && health(event) != null)
                    .toList();
            if (shown.isEmpty()
                    || healthBefore(shown.get(0), events) <= 0
                    || shown.stream()
                            .anyMatch(event -> health(event) > 0
                                    || !Objects.equals(event.getEffect(), death.getEffect())
                                    || !Objects.equals(event.getSource(), death.getSource()))) {
                return Driver.reported;
            }
        }
        return Driver.ledger;
    }

    private static float healthBefore(Event shown, List<Event> events) {
        return events.stream()
                .filter(event ->
                        event.getSeq() < shown.getSeq() && shown.getActor().equals(event.getActor()))
                .map(RecordedRandomFightsTest::health)
                .filter(Objects::nonNull)
                .reduce(0f, (earlier, later) -> later);
    }

    private static Float health(Event event) {
        return event.getChanges().stream()
                .filter(value -> value.getAttribute().equals("Health"))
                .map(AttributeValue::getCurrent)
                .findFirst()
                .orElse(null);
    }

    private static void assertSameStates(HonestFight fight, List<Told> report, Map<Long, List<Event>> recorded) {
        MatchState state = new MatchState();
        Map<Long, List<Told>> byStep = report.stream()
                .collect(Collectors.groupingBy(told -> told.events().get(0).getCommandSeq()));
        for (HonestFight.Step step : fight.steps) {
            for (Told told : byStep.getOrDefault(step.answer().getCommandSeq(), List.of())) {
                recorded.get(told.command().getSeq()).forEach(state::fold);
            }
            List<String> played = seen(MatchState.restore(step.after()));
            List<String> seen = seen(state);
            assertThat(seen)
                    .withFailMessage(() -> "After %s only the play has %s, and only the record %s"
                            .formatted(
                                    CommandJson.of(step.answer().getCommand()),
                                    without(played, seen),
                                    without(seen, played)))
                    .isEqualTo(played);
        }
    }

    private static List<String> seen(MatchState state) {
        List<String> seen = new ArrayList<>();
        for (Actor actor : state.actors()) {
            actor.attributes().stream()
                    .map(value -> actor.id() + " " + value)
                    .sorted()
                    .forEach(seen::add);
            seen.add(actor.id() + " " + actor.tags() + actor.toState().getAbilities());
            for (Instance held : actor.instances()) {
                seen.add("%s has %d %s from %s until %d%s"
                        .formatted(
                                actor.id(),
                                held.stacks(),
                                held.effect(),
                                held.source(),
                                held.endsAtMicros(),
                                held.inhibited() ? ", inhibited" : ""));
            }
        }
        return seen;
    }

    private static List<String> without(List<String> lines, List<String> others) {
        return lines.stream().filter(line -> !others.contains(line)).toList();
    }

    /**
     * A recorded hit is all that a command did to health, where the ledger counts only what passed through Damage. So
     * the split into effective and overkill is compared unless the same execution also moved health in another way.
     */
    private static void assertSameDamage(Told told, List<Event> recorded, Actor before) {
        // A recorded hit is read off two floats, and is only as exact as they are.
        double rounding = before.attributes().stream()
                .filter(value -> MOVES_HEALTH.contains(value.getAttribute()))
                .mapToDouble(value -> Math.ulp(value.getBase()))
                .sum();
        List<ToDoubleFunction<Impact>> figures = new ArrayList<>(List.of(Impact::amount, Impact::absorbed));
        boolean movesTheBound = told.command().getChanges().stream()
                .anyMatch(change -> change.getAttribute().equals("MaxHealth"));
        if (!movesTheBound
                && told.command().getWrites().stream()
                        .noneMatch(write -> write.getActor() == null && MOVES_HEALTH.contains(write.getAttribute()))) {
            figures.addAll(List.of(Impact::effective, Impact::overkill));
        }
        for (ToDoubleFunction<Impact> figure : figures) {
            double played = damage(told.events(), figure);
            assertThat(damage(recorded, figure))
                    .as("figure %d of %s", figures.indexOf(figure), CommandJson.of(told.command()))
                    .isCloseTo(
                            played,
                            within(0.001 + rounding + 1e-6 * told.command().getDamage()));
        }
    }

    private static double damage(List<Event> events, ToDoubleFunction<Impact> figure) {
        List<Impact> impacts = new ArrayList<>();
        events.stream()
                .filter(event -> events.get(0).getActor().equals(event.getActor()))
                .forEach(event -> Impact.forEachOf(event, impacts::add));
        return impacts.stream().filter(Impact::isDamage).mapToDouble(figure).sum();
    }

    private static List<String> deaths(List<Event> events) {
        return events.stream()
                .filter(Conventions::isDeath)
                .map(death -> "%s at %d by %s with %s"
                        .formatted(death.getActor(), death.getTMicros(), death.getSource(), death.getEffect()))
                .toList();
    }

    private static List<Command> commands(List<Told> report) {
        return report.stream().map(Told::command).toList();
    }
}
