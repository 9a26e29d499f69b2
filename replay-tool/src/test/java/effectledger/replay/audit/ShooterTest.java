package effectledger.replay.audit;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Conventions;
import effectledger.engine.LocalRun;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.formats.rules.RulesReader;
import effectledger.randomfights.shooter.Player;
import effectledger.randomfights.shooter.ShooterMatch;
import effectledger.randomfights.shooter.ShooterMatch.Outage;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.testkit.Checkout;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A game that shares no code with the ledger, held against the rules that it means to keep. Set {@code -Dseed} for others. */
class ShooterTest {
    private static final long SEED = Long.getLong("seed", 1);
    private static final Rulebook RULES = Rulebook.compile(
            RulesReader.read(Checkout.ROOT.resolve(ShooterMatch.RULES)).rules(), Plugins.none());
    private static final Player ASH = Player.honest("ash");

    @Test
    void anHonestHoursOnlyFindingIsItsGap() {
        List<Command> commands = match(ASH, 3_600).with(new Outage(1_800, 7)).commands();
        assertThat(commands).filteredOn(command -> command.getFrame() != null).hasSizeGreaterThan(30);
        assertThat(commands)
                .filteredOn(command -> command.getType() == CommandType.set)
                .hasSizeGreaterThan(30);

        Audit audit = audit(commands);

        assertThat(audit.findings()).singleElement().satisfies(gap -> {
            assertThat(gap.kind()).isEqualTo("gap");
            assertThat(gap.suspect()).isNull();
        });
        assertThat(audit.commands()).isEqualTo(commands.size());
        assertThat(audit.checked()).isGreaterThan(audit.commands() * 9 / 10);
        assertThat(audit.effects()).anySatisfy(effect -> {
            assertThat(effect.effect()).isEqualTo("Dynamic.GameplayEffect");
            assertThat(effect.why()).isEqualTo("undeclared-effect");
        });
    }

    @Test
    void whateverIsLostInAGapIsHeldAgainstNobody() {
        Outage[] outages = IntStream.range(1, 30)
                .mapToObj(number -> new Outage(10 * number, 0.5 + number % 5))
                .toArray(Outage[]::new);
        assertThat(audit(match(ASH, 300).with(outages).commands()).findings())
                .hasSizeGreaterThan(20)
                .filteredOn(finding -> !finding.kind().equals("gap"))
                .isEmpty();
    }

    @Test
    void eachShavedCooldownIsHeldAgainstItsUser() {
        List<Command> commands = match(ASH.shavingCooldowns(0.1), 180).commands();
        List<Long> shaved = commands.stream()
                .filter(command ->
                        "ash".equals(command.getSource()) && command.getEffect().endsWith("Cooldown"))
                .map(Command::getSeq)
                .toList();
        List<Audit.Finding> findings = audit(commands).findings();
        assertAllAccuseAsh(findings, "cut-short");
        assertThat(findings).map(Audit.Finding::commandSeq).isEqualTo(shaved);
    }

    @Test
    void inflatedDamageIsHeldAgainstTheShooterAndNotTheVictims() {
        Audit audit = audit(match(ASH.inflatingDamage(0.15), 180).commands());
        assertAllAccuseAsh(audit.findings(), "wrong-magnitude");
        assertThat(audit.findings()).map(Audit.Finding::effect).containsOnly("Bullet", "Blast");
        assertThat(audit.players().get(0).player()).isEqualTo("ash");
        assertThat(audit.players().get(0).suspected()).isEqualTo(audit.findingTotal());
    }

    @Test
    void loadedDiceStayWithinWhatTheRulesAllow() {
        assertThat(audit(match(ASH.loadingDice(1), 180).commands()).findings()).isEmpty();
    }

    @Test
    void lagMakesTimersLateAndFavoursNobody() {
        List<Audit.Finding> findings =
                audit(match(ASH.lagging(0.6), 300).commands()).findings();
        assertThat(findings)
                .filteredOn(finding -> !finding.kind().equals("early-tick"))
                .isNotEmpty()
                .allSatisfy(finding -> {
                    assertThat(finding.kind()).isIn("late-tick", "overdue");
                    assertThat(finding.favours()).isFalse();
                });
        // Two ticks that are late by the same time look like a restarted timer, by which the third is early.
        assertThat(findings)
                .filteredOn(finding -> finding.kind().equals("early-tick"))
                .hasSizeLessThan(findings.size() / 5);
    }

    private static void assertAllAccuseAsh(List<Audit.Finding> findings, String kind) {
        assertThat(findings).hasSizeGreaterThan(5).allSatisfy(finding -> {
            assertThat(finding.kind()).isEqualTo(kind);
            assertThat(finding.suspect()).isEqualTo("ash");
            assertThat(finding.suspectPlayer()).isEqualTo("ash");
            boolean hasDirection = finding.detail() == null || !finding.detail().endsWith(Conventions.BETWEEN);
            assertThat(finding.favours()).isEqualTo(hasDirection ? true : null);
        });
    }

    private static ShooterMatch match(Player first, double seconds) {
        return ShooterMatch.of(
                SEED, seconds, first, Player.honest("birch"), Player.honest("cedar"), Player.honest("elm"));
    }

    private static Audit audit(List<Command> commands) {
        Auditor auditor = new Auditor(RULES, Plugins.none());
        LocalRun run = auditor.begin(commands.get(0), (command, why) -> {
            throw new AssertionError(why);
        });
        commands.subList(1, commands.size()).forEach(run::accept);
        run.finish();
        return auditor.result();
    }
}
