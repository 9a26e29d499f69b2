package effectledger.replay.tables;

import static effectledger.replay.report.Fights.advance;
import static effectledger.replay.report.Fights.apply;
import static effectledger.replay.report.Fights.play;
import static effectledger.replay.tables.Queries.everything;
import static effectledger.replay.tables.Queries.lines;
import static effectledger.replay.tables.Queries.session;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.replay.MemoryFight;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlSessionTest {
    @Test
    void checkingSeveralStatementsRunsNoneOfThem(@TempDir Path scratch) {
        Path written = scratch.resolve("hits.csv");
        try (SqlSession sql = SqlSession.open()) {
            sql.check("COPY hits TO '" + written + "'; SELECT 1");
        }
        assertThat(written).doesNotExist();
    }

    @Test
    void ticksAndFollowUpsCarryTheMetaAndPlayerBehindThem() {
        MemoryFight fight = play(
                "{'t':1,'type':'activate','actor':'knight','ability':'Ignite','targets':['orc'],'meta':{'item':'Torch'}}",
                "{'t':2.5,'type':'despawn','actor':'knight'}",
                "{'t':3,'type':'advance','meta':{'item':'Clock'}}");

        try (SqlSession sql = session(fight)) {
            assertThat(lines(sql, "SELECT t, effect, amount, source_player, meta['item'], rules_version FROM hits"))
                    .containsExactly("1|Swing|1000|p1|Torch|7", "2|Burn|125|p1|Torch|7", "3|Burn|125|p1|Torch|7");
            assertThat(lines(sql, "SELECT name, despawn_t FROM actors ORDER BY spawn_seq"))
                    .containsExactly("Sir Kay|2.5", "bard|", "orc|");
            assertThat(lines(sql, "SELECT ability, targets, refused FROM activations"))
                    .containsExactly("Ignite|[\"orc\"]|");
        }
    }

    @Test
    void anIntervalEndsWhenItsStacksOrInhibitionChange() {
        MemoryFight fight = play(
                apply(0, "orc", "Haste", "orc"),
                apply(1, "knight", "Stun", "orc"),
                apply(3, "bard", "Mark", "orc"),
                apply(3, "bard", "Mark", "orc"),
                advance(6));

        try (SqlSession sql = session(fight)) {
            assertThat(
                            lines(
                                    sql,
                                    "SELECT effect, from_t, to_t, stacks, inhibited, ended_by FROM effect_intervals ORDER BY instance, from_seq"))
                    .containsExactly(
                            "Haste|0|1|1|false|changed",
                            "Haste|1|2|1|true|changed",
                            "Haste|2|4|1|false|expired",
                            "Stun|1|2|1|false|expired",
                            "Mark|3|3|1|false|changed",
                            "Mark|3|6|2|false|");
        }
    }

    @Test
    void aFightGivenTwiceOrInPartsIsThereOnce() {
        MemoryFight early = play(apply(1, "knight", "Burn", "orc"));
        MemoryFight whole = play(apply(1, "knight", "Burn", "orc"), advance(9));

        assertThat(everything(session(early, whole, whole, early))).isEqualTo(everything(session(whole)));
    }

    @Test
    void eachValueAndRollThatTheGameSentHasARowUnderWhoeverSentIt() {
        MemoryFight fight = play(
                "{'t':1,'type':'activate','actor':'knight','ability':'Ignite','targets':['orc'],'setByCaller':{'B':2,'A':1.5}}",
                "{'type':'makeSpec','spec':'s','effect':'Gamble','source':'bard','setByCaller':{'A':3}}",
                "{'type':'apply','spec':'s','target':'knight','rolls':[0.25,0.75]}",
                "{'type':'adjust','target':'orc','effect':'Burn','setByCaller':{'A':4}}",
                apply(1, "bard", "Strike", "ghost", 5));
        String who = "command, source_player, target, effect, ability, refused";

        try (SqlSession sql = session(fight)) {
            assertThat(lines(sql, "SELECT " + who + ", key, value FROM set_by_caller ORDER BY seq, key"))
                    .containsExactly(
                            "activate|p1|orc||Ignite||A|1.5",
                            "activate|p1|orc||Ignite||B|2",
                            "makeSpec|p2||Gamble|||A|3",
                            "adjust|p1|orc|Burn|Ignite||A|4",
                            "apply|p2|ghost|Strike||unknown-actor|Data.Amount|5");
            assertThat(lines(sql, "SELECT " + who + ", ordinal, value FROM rolls ORDER BY ordinal"))
                    .containsExactly("apply|p2|knight|Gamble|||1|0.25", "apply|p2|knight|Gamble|||2|0.75");
        }
    }

    @Test
    void aMatchHasResultsOnceItHasEnded() {
        String mend = apply(1, "bard", "Mend", "bard", 30);
        String kill = apply(2, "knight", "Strike", "bard", 10_005);
        String query = "SELECT player, name, kills, player_kills, deaths, damage, healing, duration, end_meta['winner']"
                + " FROM results ORDER BY 1";

        try (SqlSession sql = session(play(mend, kill))) {
            assertThat(lines(sql, query)).isEmpty();

            sql.add(play(mend, kill, "{'t':3,'type':'end','meta':{'winner':'p1'}}"), null, seq -> {});

            assertThat(lines(sql, query)).containsExactly("p1|Sir Kay|1|1|0|10005|0|3|p1", "p2||0|0|1|0|30|3|p1");
        }
    }

    @Test
    void valuesAreTyped() {
        try (SqlSession sql = session();
                Rows rows = sql.query(
                        "SELECT 1::BIGINT n, true, [1], MAP {'a': 'b'}, {'x': DATE '2024-02-29'}, to_timestamp(0)")) {
            assertThat(rows.columns().get(0)).isEqualTo(new Rows.Column("n", "BIGINT", true));
            assertThat(rows.next())
                    .containsExactly(
                            1L, true, List.of(1), Map.of("a", "b"), Map.of("x", "2024-02-29"), "1970-01-01T00:00:00Z");
            assertThat(rows.hasNext()).isFalse();
        }
    }

    @Test
    void aMistakeGivesOneMessageThatNamesIt() {
        try (SqlSession sql = session(play())) {
            assertThatThrownBy(() -> sql.check("SELECT amuont FROM hits"))
                    .isInstanceOf(TableError.class)
                    .hasMessageStartingWith("Binder Error")
                    .hasMessageContainingAll("amuont", "\"amount\"");
            assertThatThrownBy(() -> sql.check(" ")).hasMessageContaining("empty");
            assertThatThrownBy(() -> sql.query("SELECT actor::INT FROM actors"))
                    .isInstanceOf(TableError.class)
                    .hasMessageStartingWith("Conversion Error");
        }
    }

    @Test
    void checkingAQueryLeavesNoTrace() {
        String query = "CREATE TABLE mine AS FROM actors; SELECT count(*) FROM mine";
        try (SqlSession sql = session()) {
            sql.check(query);
            sql.add(play(), null, seq -> {});

            assertThat(lines(sql, query)).containsExactly("3");
        }
    }

    @Test
    void inCsvTextIsNeverAFormulaAndNumbersStayNumbers() throws IOException {
        StringBuilder csv = new StringBuilder();
        try (SqlSession sql = session();
                Rows rows = sql.query("""
                        SELECT '=1+1' AS "@a", '-2+3' b, ' +x' c, -2.5::FLOAT d, -3 e, 2e7::FLOAT f, NULL g, 'Zoë, "the" 2nd' h
                        """)) {
            CsvWriter.write(rows, csv);
        }

        assertThat(csv).hasToString("'@a,b,c,d,e,f,g,h\n'=1+1,'-2+3,' +x,-2.5,-3,20000000,,\"Zoë, \"\"the\"\" 2nd\"\n");
    }
}
