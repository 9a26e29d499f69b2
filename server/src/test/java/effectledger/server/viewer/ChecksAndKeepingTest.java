package effectledger.server.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Plugins;
import effectledger.replay.Fight;
import effectledger.replay.answers.Overview;
import effectledger.replay.redaction.Redaction;
import effectledger.server.problems.HttpProblem;
import effectledger.testkit.Caller;
import io.javalin.http.HttpStatus;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What the rules made of a recorded match, and what the archive has done with a match. */
class ChecksAndKeepingTest extends BrowserFixture {
    @Test
    void aRecordedMatchShowsItsCoverageAndWhatCameOfEachCommand() {
        String hit = "'t':%d,'type':'apply','effect':'%s','target':'orc',"
                + "'writes':[{'attribute':'Damage','magnitude':%d}],'changes':[{'attribute':'Health','base':%d}]";
        serve(
                Brawl.play("decided"),
                Brawl.record(
                        "recorded",
                        "'type':'spawn','actor':'orc','attributes':{'Health':1000}",
                        hit.formatted(1, "Hit", 300, 700),
                        hit.formatted(2, "Hit", 350, 350),
                        hit.formatted(3, "Hex", 50, 300),
                        "'type':'end'"));

        open("match=recorded&tab=Checks");
        browser.see(".coverage", "checked 66%: 2 of 3 commands", "1 differed", "1 undeclared-effect");
        browser.see("tbody tr:first-child", "Hex", "0%", "undeclared-effect");
        browser.click("td button", "Hit");
        browser.seeCount("tr.event", 2);
        assertThat(browser.see("tr.event", "differed", "wrong-magnitude").getText())
                .matches("(?s).*350\\s+300");
        browser.click("tr.event", "agreed");
        browser.see(".inspector", "Game", "Rules", "The rules brawl agree");
        browser.choose("Show", "unchecked");
        browser.see("tr.event", "Hex", "undeclared-effect");
        browser.seeCount("tr.event", 1);

        Caller caller = new Caller(server.url());
        JsonNode page = caller.get("/v1/matches/recorded/checks?rules=brawl&after=3&to=3&outcome=differed&limit=0")
                .json(200);
        assertThat(page.path("commands")).isEmpty();
        assertThat(page.path("remaining").asInt()).isEqualTo(1);
        assertThat(caller.get("/v1/matches/recorded/checks?outcome=fine").problem(400))
                .contains("agreed, differed");
        assertThat(caller.get("/v1/matches/decided/checks").problem(400)).contains("The ledger decided");
    }

    @Test
    void archivedHeldErasedAndDeletedMatchesSaySo() {
        Fight whole = Brawl.play(
                "kept",
                "'type':'spawn','actor':'orc','player':'p-1001','salt':'0123456789abcdef','meta':{'name':'Grask'}",
                "'t':1,'type':'apply','effect':'Slay','target':'orc'");
        serve(Redaction.of(whole, "p-1001", Plugins.discover()).applyTo(whole));
        meddling.put("overview", status -> ((Overview) status).inArchive("cut-short", true, Optional.of(true)));

        open("match=kept&tab=Deaths&deaths=players");
        browser.see(".standing", "cut short", "archived", "held", "player erased");
        browser.see(".warnings", "The rest of this match was lost");
        browser.see(".recap", "orc (erased player) died");
        browser.see(".actors", "orc (erased player)");

        meddling.put("overview", status -> ((Overview) status).inArchive("part", false, Optional.empty()));
        open("match=kept");
        browser.see(".standing", "partly archived", "hold unknown");

        meddling.put("overview", status -> {
            throw new HttpProblem(HttpStatus.GONE, "It was deleted at noon: it had expired.");
        });
        open("match=kept");
        assertThat(browser.see(".deleted", "at noon: it had expired").getText()).doesNotContain("Try again");
    }
}
