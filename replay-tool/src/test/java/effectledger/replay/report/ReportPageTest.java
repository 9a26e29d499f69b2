package effectledger.replay.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.replay.Skirmish;
import effectledger.replay.report.html.ReportPage;
import java.security.MessageDigest;
import java.util.Base64;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;

class ReportPageTest {
    private final Document duel = page(Fights.report(Fights.arena("duel", "rules", "duel")));

    @Test
    void itShowsTheFiguresUnderDisplayNames() {
        assertThat(duel.selectFirst("#damage tbody tr").text()).isEqualTo("Longshot 490 35 81.7% 10 2");
        assertThat(duel.selectFirst("#credit tbody tr").text()).isEqualTo("Focused Longshot 30 1");
        assertThat(duel.selectFirst("#deaths summary").text())
                .startsWith("Cinder")
                .contains("at 13 s to Shot from Longshot");
    }

    @Test
    void itsPolicyAllowsItsOwnStyleSheetAndNothingElse() throws Exception {
        byte[] digest = MessageDigest.getInstance("SHA-256")
                .digest(duel.selectFirst("style").data().getBytes(UTF_8));

        assertThat(duel.selectFirst("meta[http-equiv=Content-Security-Policy]").attr("content"))
                .startsWith("default-src 'none';")
                .endsWith("style-src 'sha256-" + Base64.getEncoder().encodeToString(digest) + "'");
        assertThat(duel.select("script, link, [src], [style], a:not([href^=#])"))
                .isEmpty();
    }

    @Test
    void usersTextStaysText() {
        String markup = "</title><img src=x onerror=alert(1)>";
        String rules = """
                name: "%1$s"
                version: "%1$s"
                aggregation: unreal
                attributes: {Health: {base: 1, min: 0, signalAtMin: Event.Death}, Damage: {drains: [Health]}}
                effects:
                  "%1$s": {duration: 5, period: 1, modifiers: [{attribute: Damage, op: AddBase, magnitude: 5}]}
                """;
        String commands = """
                {'match':'%1$s','type':'spawn','actor':'%1$s'}
                {'match':'%1$s','type':'apply','effect':'%1$s','source':'%1$s','target':'%1$s'}
                {'match':'%1$s','type':'activate','actor':'%1$s','ability':'%1$s'}
                {'match':'%1$s','type':'observe','actor':'%1$s','attribute':'Health','value':7,'t':1}
                """;
        Rulebook book = Rulebook.compile(Skirmish.rules(rules.formatted(markup)), Plugins.none());

        Document page = page(Fights.report(Skirmish.play(book, commands.formatted(markup))));

        assertThat(page.select("img")).isEmpty();
        for (String part : new String[] {"title", "h1", "#damage", "#deaths", "#uptime", "#findings", "#refusals"}) {
            assertThat(page.selectFirst(part).text()).as(part).contains(markup);
        }
    }

    @Test
    void anEmptyReportSaysSo() {
        assertThat(page(Fights.report(Fights.play())).selectFirst("#deaths").text())
                .contains("Nobody died.");
    }

    private static Document page(Report report) {
        return Jsoup.parse(ReportPage.render(report));
    }
}
