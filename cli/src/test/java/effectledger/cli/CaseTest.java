package effectledger.cli;

import static effectledger.cli.Run.RULES;
import static effectledger.cli.Run.ledger;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.cli.stack.Stack;
import effectledger.testkit.Caller;
import effectledger.testkit.Checkout;
import effectledger.testkit.Pem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A player's case: what goes into it, and what is said of one that someone has touched. */
class CaseTest {
    private static final String CHEATING = "fights/001-cheating.fight";
    private static final String HONEST = "fights/002-honest.fight";
    private static final String SUMMARY = "summary.txt";
    private static final String MANIFEST = "manifest.json";

    @TempDir
    static Path folder;

    private static Path cheating;
    private static Path honest;
    private static Path signer;
    private static Path key;
    private static Path signed;
    private static String hash;

    @BeforeAll
    static void exportTheCheatersCase() throws GeneralSecurityException, IOException {
        cheating = fight(Checkout.ARENA.resolve("cheating.jsonl"), "--rules=" + RULES);
        honest = fight(Checkout.ARENA.resolve("honest.jsonl"), "--rules=" + RULES);
        signer = folder.resolve("private.pem");
        key = folder.resolve("public.pem");
        Pem.writePair(signer, key);
        signed = folder.resolve("p.case");
        hash = ledger(
                        "export",
                        "--player=p-2002",
                        "--out",
                        signed,
                        "--sign",
                        signer,
                        cheating,
                        honest,
                        honest,
                        "--json")
                .json()
                .text("hash");
    }

    @Test
    void itHoldsTheFightsAndASummaryAndVerifies() throws IOException {
        assertThat(partsOf(signed)).containsOnlyKeys(SUMMARY, MANIFEST, "manifest.sig", CHEATING, HONEST);
        assertThat(summaryOf(signed))
                .containsSubsequence(
                        "The case of player p-2002 (Hexed)",
                        "2 matches, with 7 findings about this player in 1 of them. In their favour: 5.",
                        "early-tick 2 2",
                        "cheating 45 11.000 mismatch mage (p-2002) yes 270 350 Health");
        assertThat(ledger("verify", signed, "--key", key, "--expect-hash", hash).rows())
                .contains("signature valid", "OK (intact): " + CHEATING + ": 58 events, 7 findings, signature valid");

        Path alone = Files.write(folder.resolve("alone.fight"), partsOf(signed).get(HONEST));
        ledger("verify", alone, "--key", key).exits(0);
        assertThat(ledger("state", signed).exits(2).err()).contains("a case", "unzip");
    }

    @Test
    void aVictimsCaseDoesNotCountTheCheatersFindings() throws IOException {
        Path victims = folder.resolve("victim.case");
        assertThat(ledger("export", "--player=p-1001", "--out", victims, cheating)
                        .text())
                .contains("0 findings about them, not signed");
        assertThat(summaryOf(victims)).anyMatch(row -> row.endsWith(" 0 7 " + CHEATING));
        ledger("verify", victims).exits(0);
        assertThat(faultsOf(victims, "--key=" + key)).containsExactly("missing manifest.sig");
    }

    @Test
    void eachPartThatWasChangedTakenOutOrPutInIsNamed() throws IOException {
        assertThat(faultsOf(edited(parts -> parts.put(SUMMARY, "He is innocent.".getBytes(UTF_8)))))
                .containsExactly("changed " + SUMMARY);
        assertThat(faultsOf(edited(parts -> parts.remove(SUMMARY)))).containsExactly("missing " + SUMMARY);
        assertThat(faultsOf(edited(parts -> parts.remove(HONEST)))).containsExactly("missing " + HONEST);
        assertThat(faultsOf(edited(parts -> parts.put(CHEATING, parts.get(HONEST)))))
                .containsExactly("changed " + CHEATING);
        assertThat(faultsOf(edited(parts -> parts.put(HONEST, new byte[3])))).containsExactly("changed " + HONEST);
        assertThat(faultsOf(edited(parts -> parts.put("../more.fight", parts.get(HONEST)))))
                .containsExactly("added ../more.fight");
        ledger("verify", edited(parts -> parts.put("fights/", new byte[0])), "--key", key)
                .exits(0);

        Path cut = edited(
                parts -> parts.computeIfPresent(HONEST, (name, bytes) -> Arrays.copyOf(bytes, bytes.length - 40)));
        assertThat(ledger("verify", cut).exits(1).out())
                .contains(HONEST + ", the fight of the match \"honest\", was changed.", "FAILED (damaged): " + HONEST)
                .doesNotContain(".part");
        assertThat(ledger("view", cut).exits(2).err()).contains(HONEST, "was changed");
    }

    @Test
    void aManifestThatWasRewrittenToFitFailsTheKeyAndTheHash() throws GeneralSecurityException, IOException {
        byte[] lie = "He is innocent.".getBytes(UTF_8);
        Map<String, byte[]> before = partsOf(signed);
        String manifest = new String(before.get(MANIFEST), UTF_8).replace(sha256(before.get(SUMMARY)), sha256(lie));
        Path forged = edited(parts -> parts.putAll(Map.of(SUMMARY, lie, MANIFEST, manifest.getBytes(UTF_8))));

        assertThat(ledger("verify", forged).text()).contains("not checked: pass --key");
        assertThat(faultsOf(forged, "--key=" + key)).containsExactly("changed " + MANIFEST);
        assertThat(faultsOf(forged, "--expect-hash=" + hash)).containsExactly("changed " + MANIFEST);
    }

    @Test
    void whatIsNoCaseIsRefused() throws IOException {
        Path cut = Files.write(folder.resolve("cut.case"), Arrays.copyOf(Files.readAllBytes(signed), 2_000));
        assertThat(refusalOf(cut)).contains("cut.case", "cut off");
        assertThat(refusalOf(folder.resolve("absent.case"))).contains("no such file");
        assertThat(refusalOf(edited(parts -> parts.remove(MANIFEST)))).contains("manifest.json is missing");
        assertThat(refusalOf(edited(parts -> parts.put(MANIFEST, "{\"fights\":[null]}".getBytes(UTF_8)))))
                .contains("manifest.json cannot be read");
        assertThat(refusalOf(edited(parts -> parts.put(SUMMARY, new byte[32 << 20]))))
                .contains("20 times its size");
    }

    @Test
    void aCaseNeedsAPlayerWhoPlayedAndLeavesNoFileOtherwise() {
        Path none = folder.resolve("none.case");
        assertThat(ledger("export", "--out", none, cheating).exits(2).err()).contains("--player P");
        assertThat(ledger("export", "--player=p-9", "--out", none, cheating)
                        .exits(2)
                        .err())
                .contains("No match that was chosen has the player \"p-9\"");
        assertThat(none).doesNotExist();
    }

    @Test
    void aRecordedMatchIsUncheckedAndANameStaysText() throws IOException {
        String commands = """
                {'match':'../a b','t':0,'type':'start','authority':'game'}
                {'match':'../a b','type':'spawn','actor':'x','player':'p-7','meta':{'name':'Eve\\nNo findings.'}}
                """;
        Path recorded = fight(Fights.write(folder, List.of(commands.replace('\'', '"'))), "--quiet");
        Path file = folder.resolve("recorded.case");

        assertThat(ledger("export", "--player=p-7", "--out", file, recorded, honest)
                        .exits(0)
                        .err())
                .contains("Left out 1 fight");
        assertThat(partsOf(file)).containsKey("fights/001-_a_b.fight");
        assertThat(summaryOf(file))
                .contains("Recorded with no rules, and so not checked: 1 match.")
                .noneMatch(row -> row.startsWith("No findings."));
    }

    @Test
    void rulesThatWereWrittenLaterGiveARecordedMatchItsFindings() throws IOException {
        Path example = Checkout.ROOT.resolve("examples/shootout");
        Path recorded = fight(example.resolve("shootout.jsonl"), "--quiet");
        Path file = folder.resolve("audited.case");

        ledger("export", "--player=p-4004", "--out", file, "--rules", example.resolve("rules.yaml"), recorded)
                .exits(0);
        assertThat(summaryOf(file)).contains("wrong-magnitude 2 2", "early-expiry 1 1");
        assertThat(partsOf(file).get("fights/001-shootout.fight")).isEqualTo(Files.readAllBytes(recorded));
    }

    @Test
    void severalFightsEachGetAVerdict() throws IOException {
        byte[] whole = Files.readAllBytes(honest);
        Path cut = Files.write(folder.resolve("cut.fight"), Arrays.copyOf(whole, whole.length - 40));

        assertThat(ledger("verify", cheating, honest, signed).rows()).contains("Intact: 3 of 3 records.");
        assertThat(ledger("verify", cut, honest, "--json")
                        .exits(1)
                        .out()
                        .lines()
                        .map(Printed::parse))
                .map(verdict -> verdict.text("fight") + " " + verdict.text("outcome"))
                .containsExactly(cut + " damaged", honest + " intact");
        Run oneAbsent = ledger("verify", "absent.fight", honest).exits(2);
        assertThat(oneAbsent.err()).contains("absent.fight");
        assertThat(oneAbsent.out()).contains("Intact: 1 of 2 records.");
        ledger("verify", cheating, honest, "--expect-hash", hash).exits(2);
    }

    @Test
    void theViewerServesTheSoundFightsAndPointsToThePlayersPage() throws IOException {
        Path damaged = Files.writeString(folder.resolve("damaged.fight"), "Obj");
        List<String> notes = new ArrayList<>();
        try (Stack viewer = Stack.view(List.of(damaged, signed, honest), 0, notes::add)) {
            assertThat(notes).singleElement().asString().startsWith("Left out: " + damaged);
            assertThat(viewer.readyLine()).contains(viewer.url() + "/#about=p-2002");
            assertThat(new Caller(viewer.url())
                            .get("/v1/players/p-2002")
                            .json(200)
                            .path("recentMatches"))
                    .hasSize(2);
        }
    }

    @Test
    void theViewerPointsToAMatchOnlyIfThereIsNoOther() {
        try (Stack one = Stack.view(List.of(honest), 0, note -> {});
                Stack two = Stack.view(List.of(honest, cheating), 0, note -> {})) {
            assertThat(one.readyLine()).contains("match " + one.url() + "/#match=honest ");
            assertThat(two.readyLine()).doesNotContain("#match=");
        }
    }

    private static Path fight(Path commands, String option) {
        Path fight = folder.resolve(commands.getFileName() + ".fight");
        ledger("run", commands, option, "--out", fight).exits(0);
        return fight;
    }

    private static List<String> faultsOf(Path file) {
        return faultsOf(file, "--key=" + key);
    }

    private static List<String> faultsOf(Path file, String vouching) {
        Run run = ledger("verify", file, vouching, "--json");
        return Printed.parse(run.exits(1).out()).list("faults").stream()
                .map(fault -> fault.text("change") + " " + fault.text("part"))
                .toList();
    }

    private static String refusalOf(Path file) {
        return ledger("verify", file).exits(2).err();
    }

    private static List<String> summaryOf(Path file) throws IOException {
        return new Run(0, new String(partsOf(file).get(SUMMARY), UTF_8), "").rows();
    }

    private static Map<String, byte[]> partsOf(Path file) throws IOException {
        Map<String, byte[]> parts = new LinkedHashMap<>();
        try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(file))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                parts.put(entry.getName(), zip.readAllBytes());
            }
        }
        return parts;
    }

    /** The signed case, unpacked, edited and packed again. */
    private static Path edited(Consumer<Map<String, byte[]>> edit) throws IOException {
        Map<String, byte[]> parts = partsOf(signed);
        edit.accept(parts);
        Path file = Files.createTempFile(folder, "edited", ".case");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, byte[]> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue());
            }
        }
        return file;
    }

    private static String sha256(byte[] bytes) throws GeneralSecurityException {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
    }
}
