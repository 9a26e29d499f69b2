package effectledger.replay.timeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import effectledger.engine.Rulebook;
import effectledger.replay.MemoryFight;
import effectledger.replay.Skirmish;
import effectledger.replay.timeline.Timeline.Lane;
import effectledger.replay.timeline.Timeline.Line;
import effectledger.replay.timeline.Timeline.Mark;
import effectledger.replay.timeline.Timeline.Participant;
import effectledger.replay.timeline.Timeline.Span;
import effectledger.replay.timeline.Timeline.Tick;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.EventType;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TimelineTest {
    private static final long S = 1_000_000;
    private static final MemoryFight DUEL = Skirmish.play(Skirmish.DUEL);
    private static final MemoryFight BRAWL = Skirmish.play(Skirmish.brawl(4, 4_000));
    private static final Window ALL = new Window(null, null, List.of(), List.of(), 1_000);

    @Test
    void byDefaultItShowsPlayersFirstAndTheAttributeThatKills() {
        Timeline timeline = new TimelineIndex().extend(DUEL).window(ALL);

        assertThat(timeline.actors())
                .extracting(Participant::name, Participant::player, Participant::deaths)
                .containsExactly(tuple("Knight", "p1", 0L), tuple("Orc", null, 1L));
        assertThat(timeline.shownAttributes()).containsExactly("Health");
        assertThat(timeline.lines().get(1).current()).containsExactly(100f, 70f, 69f, 67f, 65f, 63f, 61f, 0f);
        assertThat(timeline.marks())
                .extracting(Mark::kind, Mark::actor, Mark::tMicros)
                .containsExactly(
                        tuple("finding", "knight", 6 * S),
                        tuple("death", "orc", 8 * S),
                        tuple("refusal", "knight", 9 * S));
    }

    @Test
    void aRecordedMatchOpensOnItsHealthAndListsAnAttributeThatCameAfterTheSpawn() {
        MemoryFight fight = Skirmish.play(Rulebook.EMPTY, """
                {'t':0,'type':'start','authority':'game','health':['shield','hull']}
                {'t':0,'type':'spawn','actor':'ship','attributes':{'Ammo':6,'Hull':100}}
                {'t':1,'type':'set','actor':'ship','changes':[{'attribute':'Shield','base':20}]}
                """);

        Timeline timeline = new TimelineIndex().extend(fight).window(ALL);

        assertThat(timeline.attributes()).containsExactly("Ammo", "Hull", "Shield");
        assertThat(timeline.lines()).extracting(Line::attribute).containsExactly("Shield", "Hull");
    }

    @Test
    void lanesShowInhibitionAndTicks() {
        Timeline timeline = new TimelineIndex().extend(DUEL).window(ALL);

        assertThat(lane(timeline, "Haste").spans())
                .containsExactly(
                        new Span(S, 3 * S, 1, false),
                        new Span(3 * S, 5 * S, 1, true),
                        new Span(5 * S, 9 * S, 1, false));
        assertThat(lane(timeline, "Burn").ticks())
                .extracting(Tick::tMicros)
                .containsExactly(4 * S, 5 * S, 6 * S, 7 * S);
        assertThat(lane(timeline, "Strike").ticks().get(0).seq())
                .isEqualTo(Skirmish.answer(DUEL, 5).getSeq());
    }

    @Test
    void aWindowStartsWithTheValueThenAndLeavesOutWhatIsOver() {
        Timeline timeline = new TimelineIndex()
                .extend(DUEL)
                .window(new Window(7_500_000L, 7_900_000L, List.of("orc"), List.of("speed"), 100));

        assertThat(timeline.lines())
                .containsExactly(new Line("orc", "Speed", List.of(7_500_000L), List.of(10f), List.of(15f)));
        assertThat(timeline.lanes()).extracting(Lane::effect).containsExactly("Haste");
    }

    @Test
    void aDespawnBreaksTheLineAndEndsTheLanes() {
        MemoryFight fight = Skirmish.play("""
                {'t':0,'type':'spawn','actor':'orc'}
                {'type':'apply','effect':'Haste','target':'orc'}
                {'t':1,'type':'despawn','actor':'orc'}
                {'t':2,'type':'spawn','actor':'orc'}
                """);
        Timeline timeline = new TimelineIndex().extend(fight).window(ALL);

        assertThat(timeline.lines().get(0).current()).containsExactly(100f, null, 100f);
        assertThat(lane(timeline, "Haste").spans()).containsExactly(new Span(0, S, 1, false));
    }

    @Test
    void thinnedLinesKeepTheExtremesOfAnyWindow() {
        TimelineIndex index = new TimelineIndex().extend(BRAWL);
        Random random = new Random(5);
        for (int i = 0; i < 50; i++) {
            long from = random.nextLong(180 * S) + 1;
            long to = from + 3 * S + random.nextLong(15 * S);
            List<Float> drawn = index.window(new Window(from, to, List.of("a2"), List.of("Health"), 2))
                    .lines()
                    .get(0)
                    .current();

            assertThat(drawn).hasSizeLessThanOrEqualTo(11);
            assertHoldsExtremes(drawn.subList(1, drawn.size()), from, to);
        }
    }

    @Test
    void anIndexPastItsBudgetThinsItselfAndKeepsExtremesAndCounts() {
        TimelineIndex exact = new TimelineIndex().extend(BRAWL);
        TimelineIndex small = new TimelineIndex(1_000).extend(BRAWL);
        Timeline timeline = small.window(new Window(null, null, List.of("a2"), List.of(), 500));

        assertThat(small.weightBytes()).isLessThan(exact.weightBytes() / 4);
        assertThat(timeline.grainMicros()).isPositive();
        assertHoldsExtremes(timeline.lines().get(0).current(), 0, Long.MAX_VALUE);
        assertThat(timeline.marks().stream()
                        .filter(mark -> mark.kind().equals("refusal"))
                        .mapToLong(Mark::count)
                        .sum())
                .isEqualTo(BRAWL.events(1)
                        .filter(event -> event.getType() == EventType.Refused)
                        .count());
    }

    @Test
    void growingWithAMatchGivesWhatOnePassGives() {
        TimelineIndex grown = new TimelineIndex();
        for (int events = 1_000; events < BRAWL.lastSeq(); events += 1_000) {
            grown.extend(new MemoryFight(BRAWL.rules(), BRAWL.all().subList(0, events)));
        }

        assertThat(grown.extend(BRAWL).window(ALL))
                .isEqualTo(new TimelineIndex().extend(BRAWL).window(ALL));
    }

    @Test
    void indexingOnABudgetSaysHowFarItGotAndEndsAsOnePassDoes() {
        TimelineIndex index = new TimelineIndex();

        assertThat(index.extend(BRAWL, 700).extend(BRAWL, 700).window(ALL).lastSeq())
                .isEqualTo(1_400);
        assertThat(index.extend(BRAWL).window(ALL))
                .isEqualTo(new TimelineIndex().extend(BRAWL).window(ALL));
    }

    private static void assertHoldsExtremes(List<Float> drawn, long from, long to) {
        DoubleSummaryStatistics all = BRAWL.events(1)
                .filter(event ->
                        "a2".equals(event.getActor()) && event.getTMicros() >= from && event.getTMicros() <= to)
                .flatMap(event -> event.getChanges().stream())
                .filter(value -> value.getAttribute().equals("Health"))
                .mapToDouble(AttributeValue::getCurrent)
                .summaryStatistics();
        assertThat(drawn).contains((float) all.getMin(), (float) all.getMax());
    }

    private static Lane lane(Timeline timeline, String effect) {
        return timeline.lanes().stream()
                .filter(lane -> lane.actor().equals("orc") && lane.effect().equals(effect))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aFloodOfPetsDeathsHidesNoPlayersDeath() {
        StringBuilder commands = new StringBuilder("{'t':0,'type':'start','authority':'game'}\n");
        String death = "{'type':'signal','actor':'%s','signal':'Event.Death'}\n";
        for (int i = 0; i < 1_100; i++) {
            commands.append("{'type':'spawn','actor':'imp%d','player':'p1','meta':{'owner':'ann'}}\n".formatted(i))
                    .append(death.formatted("imp" + i))
                    .append("{'type':'despawn','actor':'imp%d'}\n".formatted(i));
        }
        commands.append("{'t':1,'type':'spawn','actor':'ann','player':'p1'}\n").append(death.formatted("ann"));

        Timeline timeline = new TimelineIndex()
                .extend(Skirmish.play(Rulebook.EMPTY, commands.toString()))
                .window(new Window(null, null, List.of(), List.of(), 900));

        assertThat(timeline.marks()).extracting(Timeline.Mark::actor).contains("ann");
        assertThat(timeline.actors().get(0).actor()).isEqualTo("ann");
    }
}
