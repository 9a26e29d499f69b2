package effectledger.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;
import static org.assertj.core.api.Assertions.tuple;

import effectledger.engine.Commands;
import effectledger.engine.Decider;
import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.engine.Semantics;
import effectledger.engine.UnknownSemantics;
import effectledger.replay.audit.Auditor;
import effectledger.replay.explain.Explain;
import effectledger.replay.verify.Verdict;
import effectledger.replay.verify.Verification;
import effectledger.replay.whatif.Change;
import effectledger.replay.whatif.WhatIf;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.testkit.Calculated;
import effectledger.testkit.Played;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A record is run again under what it was decided under: its semantics, its changes of plug-ins, its skipped checks. */
class RerunTest {
    private static final MemoryFight DUEL = Skirmish.play(Skirmish.DUEL);
    private static final Rulebook BOOK = Rulebook.compile(DUEL.rules(), Plugins.none());

    @ParameterizedTest
    @EnumSource
    void aMatchOfAnyKnownSemanticsIsIntact(Semantics semantics) {
        List<Command> commands = DUEL.all().stream()
                .map(Event::getCommand)
                .filter(Objects::nonNull)
                .toList();
        Played played = Played.of(BOOK, semantics, commands);

        assertThat(played.state().terms().getSemantics()).isEqualTo(semantics.number());
        assertThat(new Verification(Plugins.none()).of(new MemoryFight(DUEL.rules(), played.events())))
                .extracting(Verdict::outcome, Verdict::notes)
                .containsExactly("intact", List.of());
    }

    @Test
    void theReleasedConstantNamesWhatANewMatchGets() {
        assertThat(DUEL.all().get(0).getTerms().getSemantics())
                .isEqualTo(Semantics.NEWEST.number())
                .isEqualTo(Rulebook.SEMANTICS);
    }

    @Test
    void aMatchOfNewerSemanticsIsFoldedAndNeverDecided() {
        List<Event> events = Skirmish.copyOf(DUEL);
        events.get(0).getTerms().setSemantics(99);
        MemoryFight newer = new MemoryFight(DUEL.rules(), Skirmish.rechained(events));
        MatchState started = new MatchState();
        started.fold(events.get(0));

        Verdict verdict = new Verification(Plugins.none()).of(newer);
        assertThat(verdict.outcome()).isEqualTo("not-rerun");
        assertThat(verdict.notes()).singleElement().asString().contains("version 99");
        assertThat(Explain.hit(newer, Plugins.none(), 3).caveat()).contains("version 99");
        assertThatThrownBy(() -> WhatIf.run(newer, Plugins.none(), new Change(Set.of(2L), null)))
                .isInstanceOf(BadQuestion.class)
                .hasMessageContaining("version 99");
        assertThatThrownBy(() -> new Decider(BOOK, started)).isInstanceOf(UnknownSemantics.class);
    }

    @Test
    void aChangedPluginIsFoundOnceAndBlamesNobody() {
        assertThat(upgradedTo(30).all())
                .filteredOn(event -> event.getKind() != null)
                .extracting(Event::getKind, Event::getActor, Event::getDetail)
                .containsExactly(tuple("plugin-changed", null, "Smite from 1 to 2"));
    }

    @Test
    void aChangeOfPluginThatChangedNoResultIsIntactAndSaid() {
        Verdict verdict = new Verification(Smite.plugins("1", 30)).of(upgradedTo(30));

        assertThat(verdict.outcome()).isEqualTo("intact");
        assertThat(verdict.notes()).anyMatch(note -> note.contains("Smite from 1 to 2"));
    }

    @Test
    void aChangeOfPluginThatChangedResultsIsNoTamperingUnderEitherVersion() {
        MemoryFight fight = upgradedTo(10);

        assertThat(new Verification(Smite.plugins("1", 30)).of(fight).outcome()).isEqualTo("engine-changed");
        assertThat(new Verification(Smite.plugins("2", 10)).of(fight).outcome()).isEqualTo("engine-changed");
        long firstHitAfter = Smite.FIGHT.lastSeq() + 2;
        assertThat(Explain.hit(fight, Smite.plugins("2", 10), firstHitAfter).hits())
                .hasSize(1);
    }

    @Test
    void aCommandWhoseCheckWasGivenUpIsIntactAndALaterAuditChecksIt() {
        Rulebook book = Rulebook.compile(Smite.FIGHT.rules(), Smite.plugins("1", 30));
        List<Event> checked = Skirmish.play(book, """
                {'t':0,'type':'start','authority':'game'}
                {'t':0,'type':'spawn','actor':'orc','attributes':{'Health':100}}
                {'t':1,'type':'apply','effect':'Smite','target':'orc','changes':[{'attribute':'Health','base':10}]}
                """).all();
        Plugins uncallable = new Calculated("Smite", "1", List.of(), inputs -> fail("It was called.")).installed();
        MatchState state = new MatchState();
        Decider server = new Decider(Rulebook.compile(book.model(), uncallable), state);
        List<Event> events = new ArrayList<>();
        checked.stream().map(Event::getCommand).filter(Objects::nonNull).forEach(command -> {
            Decider decider = command.getType() == CommandType.apply ? server.skippingNextCheck("too-slow") : server;
            decider.decide(command, events::add);
        });
        MemoryFight fight = new MemoryFight(book.model(), events);
        Event hit = Skirmish.first(fight, event -> event.getType() == EventType.EffectApplied);

        assertThat(events)
                .filteredOn(event -> event.getKind() != null)
                .extracting(Event::getKind, Event::getActor, Event::getDetail)
                .containsExactly(tuple("check-failed", null, "too-slow"));
        assertThat(hit.getChanges()).singleElement().returns(10f, AttributeValue::getBase);
        assertThat(new Verification(uncallable).of(fight).outcome()).isEqualTo("intact");
        assertThat(Explain.hit(fight, Smite.plugins("1", 30), hit.getSeq()).hits())
                .isEmpty();
        assertThat(new Auditor(null, Smite.plugins("1", 30)).add(fight).result().findingTotal())
                .isOne();
    }

    /** Two more hits under version 2, with a restart before each. */
    private static MemoryFight upgradedTo(float damage) {
        Rulebook book = Rulebook.compile(Smite.FIGHT.rules(), Smite.plugins("2", damage));
        List<Event> events = new ArrayList<>(Smite.FIGHT.all());
        MatchState state = new MatchState();
        events.forEach(state::fold);
        for (int restart = 0; restart < 2; restart++) {
            state = MatchState.restore(state.checkpoint());
            Command hit = Commands.of(state.match(), CommandType.apply);
            hit.setSeq(state.commandSeq() + 1);
            hit.setEffect("Smite");
            hit.setTarget("orc");
            new Decider(book, state).withPluginVersions(book.plugins()).decide(hit, events::add);
        }
        return new MemoryFight(Smite.FIGHT.rules(), events);
    }
}
