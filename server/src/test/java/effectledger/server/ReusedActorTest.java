package effectledger.server;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.formats.json.CommandJson;
import effectledger.replay.Fight;
import effectledger.replay.MemoryFight;
import effectledger.schemas.Command;
import effectledger.testkit.Caller;
import effectledger.testkit.Played;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReusedActorTest {
    @Test
    void aFindingStaysWithThePlayerWhoHadTheActorThen() {
        List<Command> commands = """
                {"match":"m","seq":1,"type":"start","rules":"arena"}
                {"match":"m","seq":2,"type":"spawn","actor":"a","player":"first"}
                {"match":"m","seq":3,"type":"observe","actor":"a","attribute":"Health","value":9001}
                {"match":"m","seq":4,"type":"despawn","actor":"a"}
                {"match":"m","seq":5,"type":"spawn","actor":"a","player":"second"}
                {"match":"m","seq":6,"type":"observe","actor":"a","attribute":"Health","value":9002}
                {"match":"m","seq":7,"type":"despawn","actor":"a"}
                {"match":"m","seq":8,"type":"spawn","actor":"a"}
                {"match":"m","seq":9,"type":"observe","actor":"a","attribute":"Health","value":9003}
                """.lines().map(CommandJson::parse).toList();
        Fight fight =
                new MemoryFight(Arena.RULES, Played.of(Arena.RULES, commands).events());
        try (LedgerServer server = LedgerServer.overFights(List.of(fight), 0)) {
            Caller caller = new Caller(server.url());
            assertThat(caller.get("/v1/findings").each("player")).containsExactly("first", "second", "");
            assertThat(caller.get("/v1/findings?player=first").each("claimed")).containsExactly("9001");
        }
    }
}
