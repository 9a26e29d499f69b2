package effectledger.server.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.plumbing.failures.Unavailable;
import effectledger.replay.Fight;
import effectledger.replay.MemoryFight;
import effectledger.replay.answers.AnswerJson;
import effectledger.replay.answers.AnswerParser;
import effectledger.replay.answers.Overview;
import effectledger.replay.catalogue.FileCatalogue;
import effectledger.replay.file.FightFile;
import effectledger.replay.file.FightWriter;
import effectledger.schemas.Event;
import effectledger.server.Arena;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.WindowType;

/** The page says whether what it shows is current, whole and sound. */
class StandingTest extends BrowserFixture {
    private static final MemoryFight DUEL = Arena.fight("duel");

    private final List<Event> played = new CopyOnWriteArrayList<>(
            DUEL.all().stream().takeWhile(event -> event.getTMicros() == 0).toList());
    private final MemoryFight live = new MemoryFight(Arena.RULES, played);

    @TempDir
    Path folder;

    @Test
    void sevenWindowsAllFollowALiveMatch() {
        serve(live);
        String first = browser.driver.getWindowHandle();
        try {
            for (int opened = 0; opened < 7; opened++) {
                if (opened > 0) {
                    browser.driver.switchTo().newWindow(WindowType.WINDOW);
                }
                browser.driver.get(server.url() + "/#match=duel");
                browser.see(".pill.live");
            }
            finish();
            for (String window : browser.driver.getWindowHandles()) {
                browser.driver.switchTo().window(window);
                browser.see(".masthead", "ended");
            }
        } finally {
            browser.driver.getWindowHandles().stream()
                    .filter(window -> !window.equals(first))
                    .forEach(window -> browser.driver.switchTo().window(window).close());
            browser.driver.switchTo().window(first);
        }
    }

    @Test
    void aGapAndAnOutageShowAndTheLastRefreshIsTriedAgain() {
        serve(live);
        meddling.put(
                "overview",
                status -> AnswerParser.parse(
                        AnswerJson.text(status).replace("\"gap\":null", "\"gap\":77"), Overview.class));
        open("match=duel");
        browser.see(".masthead", "waiting for command 77");
        browser.see(".warnings", "Command 77 has not arrived");

        meddling.put("overview", StandingTest::away);
        browser.see(".masthead", "out of touch");
        browser.see(".warnings", "No news since 0:00.000", "The store is moving.");

        meddling.put("fight", StandingTest::away);
        finish();
        meddling.remove("overview");
        browser.see(".masthead", "ended");
        browser.see(".chart .error", "The store is moving.");
        meddling.clear();
        browser.see(".mark.death");
    }

    @Test
    void aNewSearchShowsNoOldRows() {
        serve(DUEL);
        open("");
        browser.see("tbody tr", "duel");
        CompletableFuture<Boolean> answered = new CompletableFuture<>();
        meddling.put("matches", rows -> answered.thenApply(now -> rows).join());
        try {
            browser.see("input[name=search]").sendKeys("x");
            browser.seeCount("tbody tr", 0);
            browser.see(".notice", "Loading");
        } finally {
            answered.complete(true);
        }
        browser.see(".notice", "No match fits");
    }

    @Test
    void aFileSavedMidMatchIsPartialAndDamagedFilesHideNoOthers() throws IOException {
        FightFile damaged =
                saved(Brawl.play("long", "'type':'spawn','actor':'orc'", Brawl.times(5000, "'t':#,'type':'advance'")));
        damage(damaged.path());
        serve(FileCatalogue.aroundDamage(List.of(damaged, saved(live)), List.of("cut.fight: the file is cut off")));

        open("");
        browser.see(".error", "Left out", "long.fight", "damaged");
        browser.see(".error", "Left out", "cut.fight");
        browser.see("tbody tr", "duel", "partial");
        browser.click("td a", "Longshot");
        browser.see(".matches tbody tr", "duel", "partial");
        browser.click("a", "duel");
        browser.see(".masthead", "partial");
        browser.see(".warnings", "saved before the match ended");
    }

    @Test
    void eachPressOfVerifyChecksTheFileAsItIsNow() throws IOException {
        Path file = saved(DUEL).path();
        serve(FightFile.open(file));
        open("match=duel&pick=verify");
        browser.see(".inspector", "Intact");

        damage(file);
        browser.click(".masthead button", "Verify");
        assertThat(browser.see(".inspector", "damaged").getText()).doesNotContain("Intact");

        FightWriter.copy(Arena.fight("cheating"), file, null);
        browser.click(".masthead button", "Verify");
        browser.see(".inspector", "Not the record on this page");
    }

    private static Object away(Object result) {
        throw new Unavailable("The store is moving.");
    }

    private void finish() {
        played.addAll(DUEL.all().subList(played.size(), DUEL.all().size()));
    }

    private FightFile saved(Fight fight) {
        Path file = folder.resolve(fight.match() + ".fight");
        FightWriter.copy(fight, file, null);
        return FightFile.open(file);
    }

    private static void damage(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length - 2000] ^= 1;
        Files.write(file, bytes);
    }
}
