package effectledger.benchmarks;

import com.sun.management.ThreadMXBean;
import effectledger.engine.Chain;
import effectledger.engine.Decider;
import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.Hash;
import effectledger.schemas.Rules;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The engine alone: one match on one thread, against only encoding and hashing its events. */
final class Deciding {
    /** On one match, the engine takes three or four rounds to reach its speed. */
    static final int WARM_UPS = 4;

    /** Few enough to stay in the CPU's caches, where the engine has an event when it hashes it. */
    private static final int HASHED_AT_ONCE = 200;

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private Deciding() {}

    static void measure(Rules rules, List<Command> commands, Figures all) {
        Rulebook book = Rulebook.compile(rules, Plugins.none());
        for (Figures figures : all.roundsAfter(WARM_UPS)) {
            MatchState state = new MatchState();
            long allocated = THREADS.getCurrentThreadAllocatedBytes();
            double deciding = Figures.seconds(() -> decide(book, state, commands, event -> {}));
            double events = (double) state.seq();
            figures.add("allocatedBytesPerEvent", (THREADS.getCurrentThreadAllocatedBytes() - allocated) / events);
            figures.add("engineEventsPerSecond", events / deciding);

            Hashing hashing = new Hashing();
            decide(book, new MatchState(), commands, hashing);
            figures.add("engineVsHash", hashing.secondsPerEvent() * events / deciding);
        }
    }

    static void decide(Rulebook book, MatchState state, List<Command> commands, Consumer<Event> sink) {
        Decider decider = new Decider(book, state);
        commands.forEach(command -> decider.decide(command, sink));
    }

    /** Hashes the events again, a few at a time, and times only that. */
    private static final class Hashing implements Consumer<Event> {
        private final List<Event> waiting = new ArrayList<>();
        private Hash last = Chain.ORIGIN;
        private double seconds;
        private long events;

        @Override
        public void accept(Event event) {
            waiting.add(event);
            if (waiting.size() == HASHED_AT_ONCE) {
                seconds += Figures.seconds(() -> waiting.forEach(each -> last = Chain.link(last, each)));
                events += waiting.size();
                waiting.clear();
                if (!last.equals(event.getHash())) {
                    throw new IllegalStateException("Hashing again gave another chain.");
                }
            }
        }

        double secondsPerEvent() {
            return seconds / events;
        }
    }
}
