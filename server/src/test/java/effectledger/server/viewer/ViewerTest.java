package effectledger.server.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import effectledger.engine.Commands;
import effectledger.engine.Rulebook;
import effectledger.formats.json.CommandJson;
import effectledger.formats.rules.RulesReader;
import effectledger.replay.MemoryFight;
import effectledger.replay.catalogue.FileCatalogue;
import effectledger.replay.file.FightFile;
import effectledger.replay.report.ReportRequest;
import effectledger.replay.report.Reports;
import effectledger.replay.report.html.ReportPage;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.Rules;
import effectledger.server.Arena;
import effectledger.server.LedgerServer;
import effectledger.server.Listener;
import effectledger.server.access.Origins;
import effectledger.server.access.Right;
import effectledger.server.access.Tokens;
import effectledger.server.backend.Backend;
import effectledger.server.call.Quotas;
import effectledger.testkit.Played;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WindowType;

class ViewerTest {
    private static final String MARKUP = "<img src=x onerror=alert(1)> a/b \"c\" 'd' %2F #&";
    private static final MemoryFight DUEL = Arena.fight("duel", "duel", "2026-02-01T12:00:00Z");
    private static final MemoryFight CHEATING = Arena.fight("cheating");
    private static final List<Event> GROWING = new CopyOnWriteArrayList<>();

    @TempDir
    static Path folder;

    private static Browser browser;
    private static LedgerServer server;
    private static List<Event> wholeOfGrowing;

    @BeforeAll
    static void start() throws IOException {
        browser = Browser.shared();
        wholeOfGrowing =
                Arena.fight("honest", "growing", "2026-04-01T12:00:00Z").all();
        GROWING.addAll(wholeOfGrowing.stream()
                .takeWhile(event -> event.getTMicros() == 0)
                .toList());
        server = LedgerServer.overFights(
                List.of(DUEL, CHEATING, new MemoryFight(Arena.RULES, GROWING), namedWithMarkup(), recorded()), 0);
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.leave();
            server.close();
        }
    }

    @AfterEach
    void nothingWentWrongUnseen() {
        assertThat(browser.errors()).isEmpty();
    }

    @Test
    void anInvestigatorGoesFromAPlayerToAFindingItsExplanationAndAWhatIfAndSharesTheLink() {
        browser.open(server.url() + "/");
        browser.see("input[name=player]").sendKeys("p-2002");
        browser.see("input[name=search]").sendKeys("cheat");
        browser.seeCount("tbody tr", 1);
        browser.click("a", "cheating");

        browser.click(".tabs button", "Findings");
        browser.see("tr.event", "mismatch", "Hexed, who gains by it");
        browser.click("tr.event td", "mismatch");
        browser.see(".figure.expected", "270");
        browser.see(".figure.claimed", "350");
        browser.see(".now", "0:11.000");
        browser.click(".inspector button", "Why was Health 270?");
        browser.see(".inspector", "Hexed: Health", "270 from a Base of 270", "Recent writes to Base", "Regeneration");

        browser.click(".mark.death");
        browser.see(".inspector", "Event.Death", "Longshot");
        browser.click(".tabs button", "Events");
        browser.click("tr.event", "300 Damage");
        browser.see(".inspector", "setByCaller('Data.HeadshotMultiplier')", "target.Armor", "300 Damage to Hexed");
        browser.click(".inspector button", "What if it had not been sent?");
        browser.see(".inspector", "Without command", "Hexed lives.");
        browser.see(".plot[data-what-if=true] canvas");

        String link = browser.seeAddress("pick=what-if");
        String instant = browser.see(".actors", "At 0:12").getText();
        browser.open(link);
        browser.see(".inspector", "Hexed lives.");
        browser.see(".plot[data-what-if=true] canvas");
        assertThat(browser.see(".actors", "Longshot").getText()).isEqualTo(instant);
    }

    @Test
    void aPlayersPageHasTheFindingsAboutThemAndAVictimsHasNone() {
        browser.open(server.url() + "/#player=p-1001&search=cheating");
        browser.click("a", "The page of p-1001");
        browser.see(".findings", "None.");
        assertThat(browser.see(".matches tr", "cheating").getText()).endsWith(" 0");

        browser.open(server.url() + "/#search=cheating");
        browser.click("td a", "Hexed");
        browser.see("h1", "Hexed", "p-2002");
        assertThat(browser.see("h1 .muted", "p-2002").getCssValue("unicode-bidi"))
                .isEqualTo("isolate");
        browser.see(".matches tr", "cheating").findElement(By.xpath(".//*[text()='7']"));
        browser.seeCount(".findings tbody tr", 7);
        browser.click(".findings a", "mismatch");
        browser.see(".figure.claimed", "350");
    }

    @Test
    void aReviewerGoesFromTheSuspectsToAMatchAndToAPlayer() {
        browser.open(server.url() + "/");
        browser.click("nav a", "Suspects");
        browser.see("tbody tr:first-child", "p-2002", "Hexed", "early-expiry of FireballCooldown", "Too few players");
        browser.see("input[name=meta]").sendKeys("map=Moon", Keys.ENTER);
        browser.see(".notice", "No players to compare");
        browser.seeAddress("meta=map%3DMoon");

        browser.click("nav a", "Suspects");
        browser.click(".reasons a", "cheating");
        browser.see("tr.event", "mismatch", "Hexed, who gains by it");

        browser.open(server.url() + "/#page=suspects");
        browser.click("tbody a", "p-2002");
        browser.seeAddress("about=p-2002");
    }

    @Test
    void theKeyboardStepsByEventZoomsAndPlays() {
        browser.open(server.url() + "/#match=duel&seq=3");
        browser.see(".controls", "event 3");
        browser.press(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ARROW_LEFT);
        browser.see(".controls", "event 5");
        browser.see("tr[aria-current=true]", DUEL.all().get(4).getType().name());
        browser.press("+");
        browser.seeAddress("to=");
        browser.press(Keys.HOME, Keys.SPACE);
        browser.see(".now", "0:01.");
        browser.press(Keys.SPACE, Keys.END);
        browser.see(".controls", "event " + DUEL.lastSeq());
    }

    @Test
    void anAttributeThatIsChosenGetsItsChartAndTheStateFollowsAScrub() {
        browser.open(server.url() + "/#match=duel");
        browser.click(".picker summary", "Attributes");
        browser.click(".picker label", "Speed");
        browser.see(".lines .label", "Speed");
        browser.driver.executeScript("""
                const scrub = document.querySelector(".scrub");
                for (const t of [1, 2, 5.25]) {
                  scrub.value = t;
                  scrub.dispatchEvent(new Event("input"));
                }""");
        browser.see(".actors", "At 0:05.250", "600 → 300", "3.75 s left");
    }

    @Test
    void anOpenMatchIsMarkedAndFollowsLive() {
        browser.open(server.url() + "/#search=growing");
        browser.see("tbody tr", "growing", "live");
        browser.click("a", "growing");
        browser.see(".masthead", "live");
        browser.see(".actors", "At 0:00.000", "Hexed");
        assertThat(browser.driver.findElements(By.cssSelector(".mark.death"))).isEmpty();

        GROWING.addAll(wholeOfGrowing.subList(GROWING.size(), wholeOfGrowing.size()));
        browser.see(".masthead", "ended");
        browser.see(".mark.death");
        browser.see(".controls", "event " + wholeOfGrowing.size());
    }

    @Test
    void aFightIsVerifiedReportedOnAndDownloaded() {
        browser.open(server.url() + "/#match=cheating&tab=Deaths");
        browser.see(".recap", "Longshot died at");
        browser.click(".tabs button", "Report");
        browser.see(".lists table", "Per second", "Overkill", "Hexed");
        browser.click(".masthead button", "Verify");
        browser.see(".inspector", "Intact", "7 findings");
        browser.click(".masthead a", "Download");
        Path file = browser.downloads.resolve("cheating.fight");
        // Firefox holds the name with an empty file until the download is whole.
        await().atMost(Duration.ofMinutes(1)).until(() -> file.toFile().length() > 0);
        assertThat(FightFile.open(file).lastSeq()).isEqualTo(CHEATING.lastSeq());
    }

    @Test
    void aRecordedMatchIsDrawnExplainedAndVerifiedWithNoRulesAndComparedWithSome() {
        browser.open(server.url() + "/#search=recorded");
        browser.see("tbody tr", "recorded, no rules");
        browser.click("a", "recorded");
        browser.see(".lines .label", "Health");
        browser.see(".lanes .label", "Slow");
        browser.seeCount(".mark.death", 1);
        browser.seeCount(".mark.other-death", 1);
        assertThat(browser.see(".tabs button", "Deaths").getText()).endsWith("1");
        browser.see("tr.event", "set", "respawn", "Health → 100");
        browser.see("tr.event", "Signal", "Event.Taunt");
        browser.see("tr.event", "sync", "State.Angry");
        browser.click(".value", "Speed");
        browser.see(".inspector", "300 from a Base of 600", "The game's modifiers", "Slow", "0.5");
        browser.click("tr.event", "130 damage");
        browser.see(".inspector tr", "orc: Damage", "130");
        browser.see(".inspector tr", "Absorbed", "20");

        browser.see("input[name=rules]").sendKeys("arena", Keys.ENTER);
        browser.see(".inspector", "The rules arena", "differ", "wrong-magnitude", "setByCaller('Data.Damage')");
        browser.seeAddress("rules=arena");
        browser.click(".inspector button", "What if");
        browser.see(
                ".inspector", "Without command 4, under arena", "orc lives.", "of 3 recorded commands with results");

        browser.click(".tabs button", "Checks");
        browser.see(".coverage", "The rules arena checked", "differed");
        browser.click(".tabs button", "Deaths");
        browser.see(".recap", "orc died at");
        browser.click(".tabs button", "Report");
        browser.see(".lists table", "Overkill", "elf");
        browser.click(".masthead button", "Verify");
        browser.see(".inspector", "Intact");
    }

    @Test
    void namesThatLookLikeMarkupShowAsTextAndWorkEverywhere() throws IOException {
        browser.open(server.url() + "/");
        browser.click("a", MARKUP);
        browser.see("h1", MARKUP);
        browser.see(".lanes .label", MARKUP);
        browser.click(".value", "Health");
        browser.see(".inspector", MARKUP + ": Health", "Recent writes");
        browser.click("tr.event", "PeriodExecuted");
        browser.click(".inspector button", "What if");
        browser.see(".inspector", MARKUP + " lives.");
        browser.click(".tabs button", "Deaths");
        browser.open(browser.seeAddress("tab=Deaths"));
        browser.see(".recap", MARKUP + " died");
        browser.click(".masthead button", "Verify");
        browser.see(".inspector", "Intact");
        assertThat(browser.driver.findElements(By.cssSelector("img:not(.brand img)")))
                .isEmpty();

        Path page = folder.resolve("report.html");
        Files.writeString(page, ReportPage.render(Reports.of(namedWithMarkup(), new ReportRequest(null, null, true))));
        browser.open(page.toUri().toString());
        browser.see("body", MARKUP);
        browser.see("meta[http-equiv=Content-Security-Policy]");
        assertThat(browser.driver.findElements(By.tagName("img"))).isEmpty();
    }

    @Test
    void thePolicyStopsAScriptThatIsNotTheViewers() {
        browser.open(server.url() + "/");
        browser.see("h1", "Matches");
        Object ran = browser.driver.executeScript("""
                document.head.append(Object.assign(document.createElement("script"), {text: "window.ran = true"}));
                return window.ran;""");
        assertThat(ran).isNull();
        browser.chromium();
        assertThat(browser.errors()).singleElement().asString().contains("Content Security Policy");
    }

    @Test
    void aMatchThatIsNotThereAndASearchThatFindsNothingSaySo() {
        browser.open(server.url() + "/#search=nothing");
        browser.see(".notice", "No match fits");
        browser.open(server.url() + "/#match=nothing");
        browser.see(".notice.error", "nothing");
        browser.open("about:blank");
        assertThat(browser.errors()).allMatch(error -> error.contains("404"));
    }

    @Test
    void aLedgerWithTokensAsksForOne() {
        String token = "a-token-that-may-read-0123456789";
        Listener guarded = new Listener(
                InetAddress.getLoopbackAddress(),
                0,
                new Tokens(Map.of(Right.READ, List.of(token + ":du"))),
                Origins.NONE,
                Listener.USUAL_IDLE_TIMEOUT,
                Quotas.USUAL);
        try (LedgerServer other =
                LedgerServer.bind(guarded).serve(Backend.readOnly(new FileCatalogue(List.of(DUEL))))) {
            browser.open(other.url() + "/#match=duel");
            browser.see("input[name=token]").sendKeys("wrong", Keys.ENTER);
            browser.see(".token .error");
            browser.see("input[name=token]").sendKeys(" Bearer " + token + " ", Keys.ENTER);
            browser.see(".actors", "Health");
            String first = browser.driver.getWindowHandle();
            browser.driver.switchTo().newWindow(WindowType.TAB).get(other.url() + "/#match=duel");
            browser.see(".actors", "Health");
            assertThat(browser.driver.executeScript("return localStorage.length + document.cookie"))
                    .isEqualTo("0");
            String second = browser.driver.getWindowHandle();
            browser.driver.switchTo().window(first);
            browser.click(".masthead a", "Download");
            await().atMost(Duration.ofMinutes(1)).until(() -> Files.exists(browser.downloads.resolve("duel.fight")));
            browser.open(other.url() + "/#match=raid");
            browser.see(".token .error", "only for matches whose ids begin with \"du\"");
            browser.click(".pages a", "Matches");
            browser.see("table", "duel");
            browser.click(".masthead button", "Forget token");
            browser.see("input[name=token]");
            browser.driver.switchTo().window(second);
            browser.see("input[name=token]");
            browser.driver.close();
            browser.driver.switchTo().window(first);
            browser.open("about:blank");
        }
        assertThat(browser.errors()).allMatch(error -> error.contains("401") || error.contains("403"));
    }

    private static MemoryFight recorded() {
        List<Command> commands = new ArrayList<>();
        """
        't':0,'type':'start','authority':'game'
        't':0,'type':'spawn','actor':'orc','player':'p-9','attributes':{'Health':100,'Speed':600}
        't':0,'type':'spawn','actor':'elf','attributes':{'Health':80}
        't':1,'type':'apply','effect':'Shot','source':'elf','target':'orc','setByCaller':{'Data.Damage':40},'damage':130,\
        'absorbed':20,'writes':[{'attribute':'Damage','magnitude':130}],'changes':[{'attribute':'Health','base':0}]
        't':2,'type':'set','actor':'orc','reason':'respawn','changes':[{'attribute':'Health','base':100}]
        't':3,'type':'signal','actor':'orc','signal':'Event.Taunt'
        't':4,'type':'sync','actor':'orc','tags':['State.Angry'],'changes':[{'attribute':'Speed','current':300}],\
        'effects':[{'effect':'Slow','handle':'1','modifiers':[{'attribute':'Speed','op':'MultiplyAdditive','magnitude':0.5}]}]
        't':4,'type':'spawn','actor':'imp','player':'p-9','meta':{'owner':'orc'}
        't':4,'type':'signal','actor':'imp','signal':'Event.Death'
        't':5,'type':'end'
        """.lines().forEach(fields -> commands.add(CommandJson.parse("{'match':'recorded','seq':%d,%s}"
                .formatted(commands.size() + 1, fields)
                .replace('\'', '"'))));
        return new MemoryFight(
                Rulebook.EMPTY.model(), Played.of(Rulebook.EMPTY, commands).events());
    }

    private static MemoryFight namedWithMarkup() {
        Rules rules = RulesReader.readText(
                        "markup", """
                aggregation: unreal
                attributes:
                  Health: {base: 10, min: 0, signalAtMin: Event.Death}
                  Damage: {drains: [Health]}
                effects:
                  '%s': {duration: 2, period: 1, modifiers: [{attribute: Damage, op: AddBase, magnitude: 5}]}
                """.formatted(MARKUP.replace("'", "''")).getBytes(UTF_8))
                .rules();
        List<Command> commands = new ArrayList<>();
        Consumer<Command> send = command -> {
            command.setSeq(commands.size() + 1L);
            commands.add(command);
        };
        send.accept(Command.newBuilder(Commands.of(MARKUP, CommandType.start))
                .setRules("markup")
                .build());
        send.accept(Command.newBuilder(Commands.of(MARKUP, CommandType.spawn))
                .setActor(MARKUP)
                .build());
        send.accept(Command.newBuilder(Commands.of(MARKUP, CommandType.apply))
                .setEffect(MARKUP)
                .setTarget(MARKUP)
                .setSource(MARKUP)
                .build());
        send.accept(Command.newBuilder(Commands.of(MARKUP, CommandType.end))
                .setTMicros(3_000_000L)
                .build());
        return new MemoryFight(rules, Played.of(rules, commands).events());
    }
}
