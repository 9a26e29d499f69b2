package effectledger.replay.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.replay.Fight;
import effectledger.replay.MemoryFight;
import effectledger.replay.Skirmish;
import effectledger.replay.file.FightFile;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventsTest {
    @Test
    void pagesHoldExactlyTheEventsThatFit(@TempDir Path folder) {
        MemoryFight played = Skirmish.play(Skirmish.brawl(6, 4_000));
        Fight file = FightFile.open(Skirmish.save(played, folder));
        long from = Skirmish.lastCheckpoint(file).getTMicros();
        long to = from + 20_000_000;
        Set<EventType> types = Set.of(EventFilter.type("effectapplied"), EventType.PeriodExecuted);

        List<Event> paged = new ArrayList<>();
        for (long after = 0; after < file.lastSeq(); ) {
            try (Stream<Event> rest = Events.select(file, new EventFilter(after, from, to, Set.of("a1"), types))) {
                List<Event> page = rest.limit(50).toList();
                paged.addAll(page);
                after = page.isEmpty()
                        ? file.lastSeq()
                        : page.get(page.size() - 1).getSeq();
            }
        }

        assertThat(paged)
                .hasSizeGreaterThan(50)
                .isEqualTo(played.events(1)
                        .filter(event -> event.getTMicros() >= from && event.getTMicros() <= to)
                        .filter(event -> "a1".equals(event.getActor()) || "a1".equals(event.getSource()))
                        .filter(event -> types.contains(event.getType()))
                        .toList());

        for (int reached : List.of(1, 30, paged.size())) {
            EventFilter upTo = new EventFilter(paged.get(reached - 1).getSeq(), from, to, Set.of("a1"), types);
            assertThat(Events.leadingUpTo(file, upTo, 50)).isEqualTo(paged.subList(Math.max(0, reached - 50), reached));
        }
    }

    @Test
    void anUnknownTypeListsTheKnownOnes() {
        assertThatThrownBy(() -> EventFilter.type("Hit")).hasMessageContaining("EffectApplied");
    }

    @Test
    void aMomentOutsideTheFightIsABadQuestion() {
        MemoryFight duel = Skirmish.play(Skirmish.DUEL);

        assertThatThrownBy(() -> States.at(duel, Moment.atSeq(999))).hasMessageContaining("events 1 to");
        assertThatThrownBy(() -> States.at(duel, Moment.atTime(-1))).hasMessageContaining("negative");
    }
}
