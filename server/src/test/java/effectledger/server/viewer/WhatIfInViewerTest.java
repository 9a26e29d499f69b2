package effectledger.server.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Rulebook;
import effectledger.formats.commands.CommandReader;
import effectledger.formats.rules.RulesReader;
import effectledger.formats.wow.ImportSummary;
import effectledger.formats.wow.WowImport;
import effectledger.replay.MemoryFight;
import effectledger.schemas.Command;
import effectledger.schemas.Rules;
import effectledger.testkit.Played;
import effectledger.testkit.RealData;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WhatIfInViewerTest extends BrowserFixture {
    @Test
    void theLinesPartOnlyWhereTheTextSaysAndItUsesNames() {
        serve(Brawl.play("adopting", """
                't':0,'type':'spawn','actor':'orc','meta':{'name':'Grask'}
                't':1,'type':'apply','effect':'Hit','target':'orc'
                't':2,'type':'observe','actor':'orc','attribute':'Health','value':200,'adopt':true
                't':6,'type':'apply','effect':'Hit','target':'orc'
                't':9,'type':'end'
                """));

        open("match=adopting&without=5&pick=what-if&from=2.5&to=5.5");
        browser.see(".inspector", "Nobody's fate changes.", "part at 0:06.000", "Grask dies in the record");
        assertThat(browser.columnsWhereLinesPart()).isZero();
        open("match=adopting&without=5&from=6.5");
        assertThat(browser.columnsWhereLinesPart()).isGreaterThan(100);

        open("match=adopting&without=99");
        browser.see(".chart .error", "The what-if is not drawn", "no command 99");
    }

    @Test
    void aRealArenaShowsTheDeathAsItWas(@TempDir Path folder) {
        ImportSummary log = WowImport.run(RealData.combatLog("v21-arena"), folder, bytes -> {});
        Rules rules = RulesReader.read(log.rules()).rules();
        Path arena = log.matches().stream()
                .map(match -> match.file())
                .filter(file -> file.getFileName().toString().startsWith("arena"))
                .findFirst()
                .orElseThrow();
        List<Command> pastTheFirstDeath =
                CommandReader.readAll(arena, Rulebook.hashOf(rules)).subList(0, 4600);
        MemoryFight fight =
                new MemoryFight(rules, Played.of(rules, pastTheFirstDeath).events());
        serve(fight);
        String victim = "match=" + fight.match() + "&actor=Player-1-0000000D";

        open(victim + "&without=4442&pick=what-if");
        browser.see(".inspector", "The outcome is the same.", "Player14-Realm still dies at 0:42.086");
        browser.see(".owner", "68 effects");
        assertThat(browser.texts(".lanes .label span")).hasSize(68).startsWith("Overpower");
        open(victim + "&without=4442&from=31&to=34");
        assertThat(browser.columnsWhereLinesPart()).isZero();

        open("match=" + fight.match());
        browser.click(".mark.death");
        browser.seeCount(".owner", 1);
        browser.see(".owner[aria-expanded=true]", "Player14-Realm");
        browser.see(".recap[aria-current=true]", "Execute", "Overpower");
        browser.click(".tabs button", "Events");
        browser.see("tr[aria-current=true]", "4484");
        browser.see("tr.event", "4403", "Deep Wounds");
    }
}
