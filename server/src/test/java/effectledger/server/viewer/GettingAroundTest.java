package effectledger.server.viewer;

import static effectledger.server.viewer.Brawl.times;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.replay.Fight;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** The page keeps out of the reader's way: by mouse, by keyboard, going back, and in a small window. */
class GettingAroundTest extends BrowserFixture {
    /** Ghouls of one name die one a second. Then Grask is jabbed a hundred times, and slain at 200 s. */
    private static final Fight CRYPT = Brawl.play(
            "crypt",
            "'type':'spawn','actor':'orc','player':'p-1','meta':{'name':'Grask'}",
            "'type':'spawn','actor':'elf','player':'p-2'",
            times(156, "'type':'spawn','actor':'ghoul-#','meta':{'name':'Lesser Ghoul'}"),
            times(12, "'type':'apply','effect':'Aura#','target':'orc'"),
            times(30, "'t':#,'type':'apply','effect':'Slay','target':'ghoul-#'"),
            times(
                    100,
                    "'t':195,'type':'apply','effect':'Jab#','target':'orc'\n'type':'apply','effect':'Jab1','target':'elf'"),
            "'t':200,'type':'apply','effect':'Slay','target':'orc'",
            "'t':300,'type':'end'");

    @Test
    void aDeathShowsItsActorAndWhatLedUpToItAndBackUndoesEachStep() {
        serve(CRYPT);
        open("match=crypt&tab=Deaths");
        browser.see(".owner", "Grask");
        browser.click(".recap h3 button", "Lesser Ghoul (ghoul-25) died");
        browser.seeCount(".owner", 1);
        browser.see(".owner[aria-expanded=true]", "ghoul-25");
        browser.see(".recap[aria-current=true]", "ghoul-25");
        browser.driver.navigate().back();
        browser.seeCount(".recap", 31);
        browser.seeInSight(".recap h3 button", "ghoul-25");

        browser.choose("Whose deaths", "players");
        browser.seeCount(".recap", 1);
        browser.click(".tabs button", "Report");
        browser.choose("Table", "Healing");
        browser.choose("Grouping", "byTarget");
        browser.click(".mark.death");
        browser.see(".owner[aria-expanded=true]", "Grask");
        browser.see(".now", "3:20.000");
        browser.click(".recap[aria-current=true] button", "All their events");
        browser.see("tr[aria-current=true]", "Event.Death");
        browser.seeAddress("from=190&to=202");
        assertThat(browser.texts("tr.event"))
                .allMatch(row -> row.contains("Grask"))
                .anyMatch(row -> row.contains("Jab70"));
        browser.click(".lists .cut button", "Earlier events");
        browser.see("tr.event", "Jab30");
        browser.click(".lists .cut button", "Earlier events");
        browser.see("tr.event", "ActorSpawned");
        browser.see(".now", "3:20.000");

        browser.choose("Kind of event", "signals");
        browser.open(browser.seeAddress("kind=signals"));
        browser.seeCount("tr.event", 1);
        browser.click(".tabs button", "Report");
        assertThat(browser.see("[aria-label=Table]").getDomProperty("value")).isEqualTo("Healing");
        assertThat(browser.see("[aria-label=Grouping]").getDomProperty("value")).isEqualTo("byTarget");
        browser.seeAddress("deaths=players");
    }

    @Test
    void actorsAreFoundByNameOrPastedIdAndKeepColoursOfTheirOwn() {
        serve(CRYPT);
        open("match=crypt&pick=verify&actor=elf" + times(18, "&actor=ghoul-#").replace("\n", ""));
        browser.seeCount(".legend .swatch", 19);
        List<String> before = colours();
        assertThat(before).doesNotHaveDuplicates();

        browser.click(".picker summary", "Actors");
        browser.click(".picker label", "elf");
        browser.seeCount(".legend .swatch", 18);
        assertThat(colours()).isEqualTo(before.subList(1, 19));

        WebElement search = browser.see(".picker input[type=search]");
        search.sendKeys("Lesser Ghoul");
        browser.click(".picker .cut button", "Show all 156");
        browser.seeCount(".picker label", 156);
        search.sendKeys(Keys.chord(Keys.CONTROL, "a"));
        search.sendKeys(" ghoul-156 ");
        browser.seeCount(".picker label", 1);
        browser.see(".picker label", "Lesser Ghoul (ghoul-156)");

        browser.press(Keys.ESCAPE);
        browser.seeCount(".picker[open]", 0);
        browser.press(Keys.ENTER);
        browser.see(".picker[open] label", "ghoul-156");
        browser.see(".inspector", "Intact");
        browser.press(Keys.TAB, Keys.TAB, Keys.TAB);
        browser.see("summary:focus", "Attributes");
        browser.seeCount(".picker[open]", 0);
    }

    @Test
    void theKeyboardLosesSightOfNothingAndNorDoesANarrowWindow() {
        serve(CRYPT);
        browser.resize(1280, 720);
        open("match=crypt&seq=300");
        browser.see(".lanes .label", "Aura12");
        browser.see("tr[aria-current=true]", "300");
        browser.see(".picker summary", "Attributes").sendKeys(Keys.TAB, Keys.TAB, Keys.TAB);
        browser.see(".tabs button:focus", "Events");
        assertThat(browser.see(".timeline .scroller").getDomProperty("scrollTop"))
                .isEqualTo("0");

        browser.see("[aria-label=Actor]").sendKeys(Keys.TAB);
        browser.see("tr[aria-current=true]:focus-within");
        browser.press(Keys.ARROW_UP.toString().repeat(12));
        browser.see("tr:focus-within", "288");
        browser.seeInSight(":focus");
        browser.press(Keys.ENTER);
        browser.see(".inspector:focus", "288");
        browser.press(Keys.ESCAPE);
        browser.see("tr:focus-within", "288");

        browser.resize(960, 720);
        browser.seeInSight(".tabs button", "Deaths");
        browser.resize(900, 720);
        browser.click(".masthead button", "Verify");
        browser.seeInSight(".headline", "Intact");
    }

    @Test
    void theListOfMatchesKeepsItsColumnsAndItsPlaceAndTrimsWhatIsPasted() {
        serve(IntStream.range(0, 230)
                .mapToObj(number -> Brawl.play(
                        number == 0 ? "a".repeat(200) : "m" + number,
                        "'type':'spawn','actor':'orc','player':'p-%d'".formatted(number)))
                .toArray(Fight[]::new));
        open("");
        browser.click(".cut button", "Show more");
        browser.seeCount("tbody tr", 230);
        WebElement card = browser.see(".page .card");
        assertThat(card.getDomProperty("scrollWidth")).isEqualTo(card.getDomProperty("clientWidth"));

        String late = "tbody tr:nth-child(215) td:first-child a";
        browser.click(late);
        browser.see(".controls");
        browser.driver.navigate().back();
        browser.seeInSight(late);

        browser.see("input[name=player]").sendKeys(" p-77 ");
        browser.see("p a", "The page of p-77");
        browser.seeCount("tbody tr", 1);
    }

    private List<String> colours() {
        return browser.driver.findElements(By.cssSelector(".legend .swatch")).stream()
                .map(swatch -> swatch.getCssValue("background-color"))
                .toList();
    }
}
