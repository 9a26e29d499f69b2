package effectledger.replay.verify;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Chain;
import effectledger.engine.Plugins;
import effectledger.replay.AvroTool;
import effectledger.replay.MemoryFight;
import effectledger.replay.Skirmish;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.FightEntry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TamperingTest {
    private static final MemoryFight DUEL = Skirmish.play(Skirmish.DUEL);

    @TempDir
    Path folder;

    @SuppressWarnings("ImmutableEnumChecker")
    enum Edit {
        CHANGE((events, at) -> events.get(at).setDraws(7)),
        DROP((events, at) -> events.remove((int) at)),
        SWAP((events, at) -> Collections.swap(events, at, at + 1)),
        ADD((events, at) -> events.add(at, stray(events.get(at)))),
        REPEAT((events, at) ->
                events.add(at, Event.newBuilder(events.get(Math.max(0, at - 1))).build()));

        final BiConsumer<List<Event>, Integer> apply;

        Edit(BiConsumer<List<Event>, Integer> apply) {
            this.apply = apply;
        }
    }

    @ParameterizedTest
    @EnumSource
    void anEditAtAnyEventIsNamed(Edit edit) throws IOException {
        assertNamedAtEveryEvent(edit, events -> events);
    }

    @ParameterizedTest
    @EnumSource
    void anEditIsNamedEvenWithTheChainComputedAgain(Edit edit) throws IOException {
        assertThat(assertNamedAtEveryEvent(edit, Skirmish::rechained))
                .extracting(Fault::check)
                .containsOnly("rerun");
    }

    /** Returns the first fault that each edited file gave. */
    private List<Fault> assertNamedAtEveryEvent(Edit edit, UnaryOperator<List<Event>> coverUp) throws IOException {
        Path file = Skirmish.save(DUEL, folder);
        List<Fault> faults = new ArrayList<>();
        for (int at = 1; at < DUEL.all().size() - 1; at++) {
            List<Event> events = Skirmish.copyOf(DUEL);
            edit.apply.accept(events, at);

            Verdict verdict = verify(withEvents(file, coverUp.apply(events)));

            assertThat(verdict.outcome()).as("at %d", at).isEqualTo("altered");
            assertThat(verdict.faults().get(0).seq()).as("%s", verdict.faults()).isEqualTo(at + 1);
            faults.add(verdict.faults().get(0));
        }
        return faults;
    }

    @Test
    void theFaultNamesTheActorTheFieldAndBothValues() {
        long seq = Skirmish.answer(DUEL, 5).getSeq();
        List<Event> events = Skirmish.copyOf(DUEL);
        events.get((int) seq - 1).getChanges().get(0).setCurrent(99);

        assertThat(verify(events).faults())
                .singleElement()
                .extracting(Fault::check, Fault::seq, Fault::actor, Fault::field, Fault::expected, Fault::found)
                .containsExactly("chain", seq, "orc", "changes[Health].current", "70", "99");
        assertThat(verify(Skirmish.rechained(events)).faults().get(0).message())
                .isEqualTo("Event " + seq + " is not what its command gives:"
                        + " for orc, changes[Health].current is 99, and should be 70.");
    }

    @Test
    void editsAtEitherEndAreNamed() throws IOException {
        int last = DUEL.all().size();
        List<Event> reseeded = Skirmish.copyOf(DUEL);
        reseeded.get(0).getTerms().setSeed(5);
        List<Event> extended = Skirmish.copyOf(DUEL);
        extended.add(stray(extended.get(last - 1)));
        Path shortened = AvroTool.rewrite(Skirmish.save(DUEL, folder), entries -> entries.remove(last));

        assertThat(verify(Skirmish.rechained(reseeded)).faults().get(0).field()).isEqualTo("terms.seed");
        assertThat(verify(Skirmish.rechained(extended)).faults().get(0).seq()).isEqualTo(last + 1);
        assertThat(verify(Skirmish.copyOf(DUEL).subList(1, last))
                        .faults()
                        .get(0)
                        .seq())
                .isEqualTo(1);
        assertThat(verify(shortened).faults().get(0).seq()).isEqualTo(last);
    }

    @Test
    void aForgedCommandPassesAloneAndFailsTheHashKeptElsewhere() {
        MemoryFight forged = Skirmish.play(Skirmish.DUEL.replace(":45", ":15"));
        Verification kept = new Verification(Plugins.none())
                .expectHash(Chain.hex(Skirmish.fold(DUEL.all()).hash()));

        assertThat(verify(forged.all()).ok()).isTrue();
        assertThat(kept.of(forged).faults()).extracting(Fault::check).containsExactly("hash");
    }

    @Test
    void aHashKeptEarlierDoesNotVouchForWhatCameAfter() {
        Verdict verdict = new Verification(Plugins.none())
                .expectHash(Chain.hex(DUEL.all().get(2).getHash()))
                .of(DUEL);

        assertThat(verdict.ok()).isFalse();
        assertThat(verdict.faults().get(0).message()).contains("that of event 3");
    }

    @Test
    void forgedRulesAreFoundEvenWhereTheyChangeNoEvent() throws IOException {
        Path file = AvroTool.rewrite(Skirmish.save(DUEL, folder), entries -> entries.get(0)
                .getOpening()
                .setRules(Skirmish.rules(Skirmish.RULES_TEXT.replace("magnitude: 20", "magnitude: 90"))));

        assertThat(verify(file).outcome()).isEqualTo("altered");
        assertThat(verify(file).faults()).extracting(Fault::check).containsExactly("rules");
    }

    @Test
    void aForgedCheckpointIsFound() throws IOException {
        Path file = AvroTool.rewrite(
                Skirmish.save(Skirmish.play(Skirmish.brawl(2, 3_000)), folder), entries -> entries.stream()
                        .map(FightEntry::getCheckpoint)
                        .filter(Objects::nonNull)
                        .forEach(state ->
                                state.getActors().get(1).getAttributes().get(0).setBase(999)));

        assertThat(verify(file).outcome()).isEqualTo("altered");
        assertThat(verify(file).faults().get(0))
                .extracting(Fault::check, Fault::actor, Fault::field)
                .containsExactly("checkpoint", "a1", "actors[a1].attributes[Health].base");
    }

    @Test
    void aCheckpointInsideACommandIsNotPassedOver() throws IOException {
        int inside =
                (int) Skirmish.first(DUEL, event -> !event.getLastOfCommand()).getSeq();
        FightEntry smuggled =
                new FightEntry(null, null, Skirmish.fold(DUEL.all()).checkpoint(), null);
        Path file = AvroTool.rewrite(Skirmish.save(DUEL, folder), entries -> entries.add(inside + 1, smuggled));

        assertThat(verify(file).ok()).isFalse();
    }

    private static Event stray(Event neighbour) {
        return Event.newBuilder()
                .setMatch(neighbour.getMatch())
                .setSeq(neighbour.getSeq())
                .setTMicros(neighbour.getTMicros())
                .setType(EventType.Signal)
                .setSignal("Event.Death")
                .setActor("knight")
                .setHash(neighbour.getHash())
                .setCommandSeq(neighbour.getCommandSeq())
                .build();
    }

    /** The file with other events, and a closing entry that agrees with them. */
    private static Path withEvents(Path file, List<Event> events) throws IOException {
        return AvroTool.rewrite(file, entries -> {
            entries.removeIf(entry -> entry.getEvent() != null);
            entries.get(1).getClosing().setLastSeq(events.size());
            entries.get(1)
                    .getClosing()
                    .setLastHash(events.get(events.size() - 1).getHash());
            entries.addAll(
                    1,
                    events.stream()
                            .map(event -> new FightEntry(null, event, null, null))
                            .toList());
        });
    }

    private static Verdict verify(Path file) {
        return new Verification(Plugins.none()).of(file);
    }

    private static Verdict verify(List<Event> events) {
        return new Verification(Plugins.none()).of(new MemoryFight(DUEL.rules(), events));
    }
}
