package effectledger.processor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Actor;
import effectledger.engine.Decider;
import effectledger.engine.Limits;
import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.schemas.ActorState;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.Rules;
import effectledger.schemas.kafka.StoreCodec;
import effectledger.testkit.ChildJvm;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** Searches for legal input that a server could not hold or write. {@code -DextremeSeeds=7,8,9} tries others. */
class SmallHeapTest {
    private static final StoreCodec<Event> EVENTS = new StoreCodec<>(Event.class);
    private static final StoreCodec<ActorState> ACTORS = new StoreCodec<>(ActorState.class);
    /** A fight is left off after this much work, counted rather than timed so that a seed always does the same. */
    private static final long WORK = 100_000_000;

    private static final int WORK_PER_BEAT = 1_000;

    private static final class Enough extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    @Test
    void fightsAtTheLimitsFitInASmallHeapAndInKafkasRecords() throws Exception {
        String[] seeds = System.getProperty("extremeSeeds", "4,5,6").split(",");
        Process search = ChildJvm.running(SmallHeapTest.class, List.of("-Xmx256m"), seeds)
                .redirectErrorStream(true)
                .start();

        String output = new String(search.getInputStream().readAllBytes(), UTF_8);

        assertThat(search.waitFor()).as(output).isZero();
        assertThat(output).as("the limits that were reached").contains("MiB");
    }

    public static void main(String[] seeds) {
        for (String seed : seeds) {
            System.out.print("seed " + seed + " ");
            ExtremeFight fight = new ExtremeFight(Long.parseLong(seed));
            System.out.println(limitsReachedBy(fight.rules, fight::play));
            ExtremeRecording recording = new ExtremeRecording(Long.parseLong(seed));
            System.out.println("  recorded " + limitsReachedBy(recording.rules, recording::play));
        }
    }

    /** Holds each command's events at once, as the processor does. */
    private static Set<String> limitsReachedBy(Rules rules, Consumer<Predicate<Command>> fight) {
        Set<String> reached = new TreeSet<>();
        long[] work = {0};
        MatchState state = new MatchState();
        Decider decider = new Decider(Rulebook.compile(rules, Plugins.none()), state).guardedBy(() -> {
            if ((work[0] += WORK_PER_BEAT) > WORK) {
                throw new Enough();
            }
        });
        try {
            fight.accept(command -> {
                List<Event> events = new ArrayList<>();
                decider.decide(command, events::add);
                work[0] += checkedBytes(events);
                List<String> limits = events.stream()
                        .filter(event -> "limit".equals(event.getReason()))
                        .map(Event::getDetail)
                        .toList();
                reached.addAll(limits);
                if (work[0] > WORK) {
                    throw new Enough();
                }
                return limits.isEmpty();
            });
        } catch (Enough e) {
            return reached;
        }
        for (Actor actor : state.actors()) {
            assertThat(ACTORS.encode(actor.toState()).length).isLessThanOrEqualTo(Limits.ACTOR_BYTES);
        }
        return reached;
    }

    private static long checkedBytes(List<Event> events) {
        var sizes =
                events.stream().mapToInt(event -> EVENTS.encode(event).length).summaryStatistics();
        assertThat(sizes.getMax()).as("the largest event").isLessThanOrEqualTo(Limits.EVENT_BYTES);
        assertThat(sizes.getCount()).as("a command's events").isLessThan(Limits.CAUSED_EVENTS + Limits.ACTORS + 1_000);
        assertThat(sizes.getSum()).as("their bytes").isLessThan(64 << 20);
        return sizes.getSum();
    }
}
