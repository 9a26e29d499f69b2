package effectledger.server.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Chain;
import effectledger.replay.MemoryFight;
import effectledger.replay.report.ReportRequest;
import effectledger.replay.report.Reports;
import effectledger.replay.report.html.ReportPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Names that players choose, in the viewer and in the page for a ticket. */
class NamesAndReportTest extends BrowserFixture {
    private static final MemoryFight FIGHT = Brawl.play(
            "names",
            """
            'type':'spawn','actor':'a1','player':'p-1','meta':{'name':'\\u200b\\u3164'}
            'type':'spawn','actor':'a2','player':'p-2','meta':{'name':'Twin'}
            'type':'spawn','actor':'a3','player':'p-3','meta':{'name':'Twin\\u200b'}
            'type':'spawn','actor':'a4','player':'p-4','meta':{'name':'Eve\\u2069\\u202e'}
            'type':'spawn','actor':'a5','player':'p-5','meta':{'name':'\\u05d3\\u05df'}
            """,
            Brawl.times(5, "'t':#,'type':'observe','actor':'a#','attribute':'Health','value':7654321"),
            "'t':6,'type':'apply','effect':'Slay','source':'a4','target':'a4'");
    private static final List<String> CALLED =
            List.of("a1", "Twin (a2)", "Twin\u200b (a3)", "Eve[U+2069][U+202E]", "\u2068\u05d3\u05df\u2069");

    @TempDir
    Path folder;

    @Test
    void theViewerShowsAnIdWhereANameIsBlankOrSharedAndNoNameTurnsTextRound() {
        serve(FIGHT);
        open("match=names&tab=Findings");
        browser.see("tr.event", "Twin (a2)");
        assertThat(browser.texts("tr.event td:nth-child(4)")).isEqualTo(CALLED);
        browser.click(".tabs button", "Deaths");
        assertThat(browser.readsForwards(browser.see(".recap h3"), "died")).isTrue();

        open("");
        browser.see("tbody tr", "p-1, Twin (p-2), Twin\u200b (p-3)");
    }

    @Test
    void theReportDoesTooAndSaysWhoWhenAndWhichRecord() throws IOException {
        openReport();
        assertThat(browser.texts("#findings .scroll:last-child td:nth-child(2)"))
                .isEqualTo(CALLED);
        assertThat(browser.readsForwards(browser.see("#deaths summary"), "event"))
                .isTrue();
        browser.see(".partial", "The match had not ended", "6 s");
        browser.see(
                "#record",
                "2026-05-04 03:02:01 UTC",
                "p-1",
                "p-5",
                Chain.hex(FIGHT.all().get(FIGHT.all().size() - 1).getHash()));
    }

    @ParameterizedTest
    @CsvSource({"print, 700, true", "screen, 820, true", "screen, 390, false"})
    void theReportsNamesKeepRoomToBeRead(String media, int width, boolean tablesFit) throws IOException {
        try {
            browser.chromium().executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", media));
            browser.chromium()
                    .executeCdpCommand(
                            "Emulation.setDeviceMetricsOverride",
                            Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
            openReport();
            assertThat((Long) browser.driver.executeScript("""
                    return Math.min(...[...document.querySelectorAll("td.text")].map((cell) => cell.offsetWidth))""")).isGreaterThanOrEqualTo(65);
            assertThat(browser.driver.executeScript("""
                    return [...document.querySelectorAll(arguments[0])].every((box) => box.scrollWidth <= box.clientWidth)""", tablesFit ? "html, .scroll" : "html"))
                    .isEqualTo(true);
        } finally {
            browser.chromium().executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", ""));
            browser.chromium().executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
        }
    }

    private void openReport() throws IOException {
        Path page = folder.resolve("report.html");
        Files.writeString(page, ReportPage.render(Reports.of(FIGHT, new ReportRequest(null, null, true)), FIGHT, null));
        browser.open(page.toUri().toString());
    }
}
