package effectledger.formats;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.formats.json.EventJson;
import effectledger.formats.json.Json;
import effectledger.formats.json.Seconds;
import effectledger.schemas.EventType;
import effectledger.testkit.Played;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds what examples/arena/README.md says. */
class ArenaExampleTest {
    private static List<String> timeline(Played fight, String actor, String attribute) {
        return fight.events().stream()
                .filter(event -> actor.equals(event.getActor()))
                .flatMap(event -> event.getChanges().stream()
                        .filter(change -> change.getAttribute().equals(attribute))
                        .map(change -> Seconds.text(event.getTMicros()) + ": " + Json.text(change.getBase()) + "/"
                                + Json.text(change.getCurrent())))
                .toList();
    }

    @Test
    void theDuelShowsABurnASlowInTheWindAHeadshotAHealAndADeath() {
        Played duel = FightsOnDisk.arena("duel", "rules");

        assertThat(timeline(duel, "ranger", "Health"))
                .containsExactly("0: 400/400", "1: 320/320", "2: 310/310", "3: 300/300", "4: 290/290");
        assertThat(timeline(duel, "ranger", "Speed"))
                .containsExactly(
                        "0: 600/600", "5: 600/300", "5.5: 610/305", "6.5: 620/310", "7.5: 630/315", "9: 630/630");
        assertThat(timeline(duel, "mage", "Shield")).containsExactly("0: 50/50", "9.5: 0/0");
        assertThat(timeline(duel, "mage", "Health"))
                .containsExactly("0: 350/350", "9.5: 210/210", "11: 290/290", "13: 0/0");
        assertThat(duel.deaths()).containsExactly("mage by ranger with Shot");
        assertThat(duel.events(EventType.Refused)).isEmpty();
    }

    @Test
    void theMageSurvivesTheDuelUnderThePatch() {
        assertThat(FightsOnDisk.arena("duel", "patch").state().actor("mage").current("Health"))
                .isEqualTo(5);
    }

    @Test
    void theHonestFightHasNoFinding() {
        Played honest = FightsOnDisk.arena("honest", "rules");

        assertThat(honest.events(EventType.Finding)).isEmpty();
        assertThat(honest.events(EventType.Refused)).isEmpty();
        assertThat(honest.deaths()).containsExactly("mage by ranger with Shot");
    }

    @Test
    void eachCheatIsAFindingWithItsTimeActorAndBothValues() {
        Played cheating = FightsOnDisk.arena("cheating", "rules");

        assertThat(cheating.events(EventType.Finding))
                .map(EventJson::of)
                .map(json -> String.join(
                        " ",
                        Stream.of("t", "actor", "kind", "expected", "claimed")
                                .map(field -> json.path(field).asString("-"))
                                .toList()))
                .containsExactly(
                        "2.1 mage illegal-ability 5 2.1",
                        "2.2 mage early-expiry 5 2.2",
                        "4.01 mage overdue 3.5 4.01",
                        "7 mage early-tick 7.5 7",
                        "7.51 mage early-tick 8 7.51",
                        "9 mage out-of-range 2 4",
                        "11 mage mismatch 270 350");
    }

    @Test
    void theCheatIsHitFor300AndDoesNotDie() {
        Played cheating = FightsOnDisk.arena("cheating", "rules");

        assertThat(timeline(cheating, "mage", "Health")).endsWith("11: 350/350", "12: 50/50");
        assertThat(cheating.deaths()).containsExactly("ranger by mage with Fireball");
    }
}
