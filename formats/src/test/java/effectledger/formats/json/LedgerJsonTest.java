package effectledger.formats.json;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Chain;
import effectledger.formats.FightsOnDisk;
import effectledger.schemas.ActorNotes;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Notes;
import effectledger.testkit.Played;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class LedgerJsonTest {
    private final Played duel = FightsOnDisk.arena("duel", "rules");

    private static String text(ObjectNode json, String... fields) {
        return Json.text(json.deepCopy().retain(fields)).replace('"', '\'');
    }

    @Test
    void anEventShowsItsCommandItsChangesAndItsShares() {
        Event shot = duel.events(EventType.EffectApplied).stream()
                .filter(event -> event.getEffect().equals("Shot"))
                .findFirst()
                .orElseThrow();
        ObjectNode json = EventJson.of(shot);

        assertThat(text(json, "match", "t", "type", "actor", "source", "instance", "changes", "writes"))
                .isEqualTo("{'match':'duel','t':9.5,'type':'EffectApplied','actor':'mage','source':'ranger','changes':["
                        + "{'attribute':'Health','base':210,'current':210},{'attribute':'Shield','base':0,'current':0}],"
                        + "'writes':[{'attribute':'Damage','op':'AddBase','magnitude':190,'flow':'drains','amount':190,"
                        + "'shares':[{'attribute':'Shield','amount':50},{'attribute':'Health','amount':140}],"
                        + "'excess':0}]}");
        assertThat(json.get("hash").asString()).isEqualTo(Chain.hex(shot.getHash()));
        assertThat(CommandJson.parse(Json.text(json.get("command")))).isEqualTo(shot.getCommand());
    }

    /** A time loses its unit in JSON, and must not then take the name of the field beside it. */
    @Test
    void whatCheckingNotesOfAnActorIsReadBackAsItWas() {
        ActorNotes notes = ActorNotes.newBuilder()
                .setPrepaid(List.of("Cost"))
                .setPrepaidAtMicros(1_500_000)
                .build();
        Event event = Event.newBuilder(duel.events().get(1))
                .setNotes(Notes.newBuilder().setActor(notes).build())
                .build();

        try (JsonParser json = JsonMapper.shared().createParser(Json.text(EventJson.of(event)))) {
            json.nextToken();
            assertThat(RecordParser.read(json, Event.class).getNotes()).isEqualTo(event.getNotes());
        }
    }

    @Test
    void aFindingShowsAFloatAndATimeEachAsTyped() {
        Event finding = Event.newBuilder(duel.events().get(0))
                .setExpected((double) 0.1f)
                .setClaimed(86400.007812)
                .build();

        assertThat(text(EventJson.of(finding), "expected", "claimed"))
                .isEqualTo("{'expected':0.1,'claimed':86400.007812}");
    }
}
