package effectledger.replay.redaction;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.engine.Chain;
import effectledger.engine.CommandForm;
import effectledger.engine.Plugins;
import effectledger.replay.DamagedFight;
import effectledger.replay.MemoryFight;
import effectledger.replay.Skirmish;
import effectledger.replay.explain.Explain;
import effectledger.replay.file.FightFile;
import effectledger.replay.file.FightWriter;
import effectledger.replay.verify.Verdict;
import effectledger.replay.verify.Verification;
import effectledger.schemas.Command;
import effectledger.schemas.Commitment;
import effectledger.schemas.Event;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedactionTest {
    private static final String SALT = "'salt':'5f0c1d9e77a2b4c6'";
    private static final String SPAWN =
            "{'t':0,'type':'spawn','actor':'knight','player':'p-77','meta':{'name':'Aerin'}," + SALT + "}\n";
    private static final MemoryFight DUEL = Skirmish.play(SPAWN + Skirmish.DUEL.split("\n", 2)[1]);

    @Test
    void theCommitmentAndTheHashAreWhatTheManualSays() throws GeneralSecurityException {
        // A number below 64 is one byte, twice its value. The fields are 1, 2, 5, 14 and 63.
        byte[] opened = bytes(2, text("m1"), 4, 2, 10, 2, text("name"), text("Aerin"));
        String digest =
                HexFormat.of().formatHex(sha256(bytes(opened, 28, text("p-77"), 126, text("5f0c1d9e77a2b4c6"), 0)));
        Event salted = Skirmish.answer(DUEL, 1);
        Event byHand = Event.newBuilder(salted).build();
        byHand.setCommand(Command.newBuilder(salted.getCommand())
                .setPlayer(null)
                .setMeta(Map.of())
                .setSalt(null)
                .setCommitment(new Commitment(digest, true))
                .build());

        assertThat(redaction(DUEL, "p-77").apply(salted)).isEqualTo(byHand);
        assertThat(Chain.link(DUEL.all().get(0).getHash(), byHand)).isEqualTo(salted.getHash());
    }

    @Test
    void aSignedFileKeepsItsHashAndSignatureAndLosesThePlayerFromItsCheckpoints(@TempDir Path folder)
            throws GeneralSecurityException, IOException {
        MemoryFight longer = Skirmish.play(SPAWN + Skirmish.brawl(1, 3_000));
        KeyPair keys = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
        FightWriter.copy(longer, folder.resolve("old.fight"), keys.getPrivate());
        FightFile before = FightFile.open(folder.resolve("old.fight"));

        try (OutputStream out = Files.newOutputStream(folder.resolve("new.fight"))) {
            FightWriter.copyAsSigned(
                    Redaction.of(before, "p-77", Plugins.none()).applyTo(before), out);
        }

        FightFile after = FightFile.open(folder.resolve("new.fight"));
        assertThat(new Verification(Plugins.none())
                        .expectHash(before.lastHash())
                        .signedBy(keys.getPublic())
                        .of(after))
                .extracting(Verdict::outcome, Verdict::signature, Verdict::erasedActors)
                .containsExactly("intact", "valid", 1);
        assertThat(before.checkpointBeforeSeq(before.lastSeq()).orElseThrow().toString())
                .contains("p-77", "Aerin");
        assertThat(after.checkpointBeforeSeq(after.lastSeq()).orElseThrow().toString())
                .doesNotContain("p-77", "Aerin");
        assertThat(Redaction.of(after, "p-77", Plugins.none()).changesNothing()).isTrue();
    }

    @Test
    void aHitIsExplainedAsBefore() {
        long strike = Skirmish.answer(DUEL, 5).getSeq();

        assertThat(Explain.hit(redacted(DUEL), Plugins.none(), strike))
                .isEqualTo(Explain.hit(DUEL, Plugins.none(), strike));
    }

    @Test
    void whateverIsChangedOrAddedBreaksTheChain() {
        List<Consumer<Command>> forgeries = List.of(
                spawn -> spawn.setPlayer("p-78"),
                spawn -> spawn.setMeta(Map.of("name", "Other")),
                spawn -> spawn.setMeta(Map.of("owner", "orc")),
                spawn -> spawn.setSalt("other"),
                spawn -> spawn.setCommitment(new Commitment("00", true)));
        for (MemoryFight fight : List.of(DUEL, redacted(DUEL))) {
            for (Consumer<Command> forgery : forgeries) {
                MemoryFight forged = new MemoryFight(fight.rules(), Skirmish.copyOf(fight));
                forgery.accept(requireNonNull(Skirmish.answer(forged, 1).getCommand()));

                assertThat(new Verification(Plugins.none()).of(forged).outcome())
                        .isEqualTo("altered");
            }
        }
    }

    @Test
    void erasingDoesNotCoverUpABrokenChain() {
        MemoryFight forged = new MemoryFight(DUEL.rules(), Skirmish.copyOf(DUEL));
        requireNonNull(Skirmish.answer(forged, 1).getCommand()).setMeta(Map.of());

        assertThatThrownBy(() -> redaction(forged, "p-77")).isInstanceOf(DamagedFight.class);
    }

    @Test
    void aGameMayNotSendACommitment() {
        Command erased = requireNonNull(Skirmish.answer(redacted(DUEL), 1).getCommand());

        assertThat(CommandForm.problem(erased).orElseThrow()).contains("only erasing makes");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'type':'spawn','actor':'wolf','player':'p-77'}              | no-salt      | The spawn in event 3
            {'type':'spawn','actor':'knight','player':'p-77'}            | no-salt      | The spawn in event 3
            {'type':'sync','actor':'knight','meta':{'name':'Renamed'}}   | no-salt      | The sync in event 3
            {'type':'spawn','actor':'p-77'}                              | id-elsewhere | "command.actor" of event 3
            {'type':'spawn','actor':'pet_p-77'}                          | id-elsewhere | "command.actor" of event 3
            {'type':'spawn','actor':'b','meta':{'rival':'p-77'},'salt':'s'} | id-elsewhere | "command.meta"
            {'type':'end','meta':{'p-77':'won'}}                         | id-elsewhere | "command.meta"
            """)
    void whatCannotBeRedactedSaysWhy(String command, String reason, String detail) {
        Redaction.Obstacle obstacle =
                redaction(Skirmish.play(SPAWN + command), "p-77").obstacle().orElseThrow();

        assertThat(obstacle.reason()).isEqualTo(reason);
        assertThat(obstacle.detail()).contains(detail).doesNotContain("p-77");
    }

    @ParameterizedTest
    @CsvSource({
        "1, 1, true",
        "1, orc-1, false",
        "p-12, p-123, false",
        "alice, malice, false",
        "alice, Alice, false",
        "alice, alice2, true",
        "76561198, Pawn76561198, true",
        "a3f9c2d47be01a55, pawna3f9c2d47be01a55, true"
    })
    void aLongerIdIsFoundInMorePlaces(String id, String text, boolean found) {
        assertThat(new Mention(id).isIn(text)).isEqualTo(found);
    }

    @Test
    void aNameOrSaltThatStandsElsewhereIsToldAndDoesNotStopIt() {
        Redaction redaction = redaction(
                Skirmish.play(SPAWN + "{'type':'spawn','actor':'b','player':'p-77-b'," + SALT + "}\n"
                        + "{'type':'end','meta':{'winner':'Aerin'}}"),
                "p-77");

        assertThat(redaction.obstacle()).isEmpty();
        assertThat(redaction.caveats())
                .containsExactly(
                        "Their salt also stands in \"command.salt\" of event 3, so guesses of the id can still be tested.",
                        "Their name also stands in \"command.meta\" of event 4, and stays.");
    }

    @Test
    void aSpawnWhosePlayerIsNamedLaterIsErasedToo() {
        MemoryFight late = Skirmish.play("""
                {'t':0,'type':'spawn','actor':'knight','meta':{'name':'Aerin'},'salt':'s1'}
                {'type':'spawn','actor':'orc','meta':{'name':'Grum'},'salt':'s2'}
                {'type':'sync','actor':'knight','player':'p-77','salt':'s3'}
                {'type':'sync','actor':'knight','meta':{'name':'Renamed'},'salt':'s4'}
                {'type':'despawn','actor':'knight'}
                {'type':'spawn','actor':'knight','meta':{'name':'Bot'},'salt':'s5'}
                """);

        assertThat(redacted(late).all().toString())
                .doesNotContain("p-77", "Aerin", "Renamed")
                .contains("Grum", "Bot");
    }

    @Test
    void aRefusalThatHungOnTheSizeOfTheirMetaStandsInTheWay() {
        String syncs = IntStream.range(0, 10)
                .mapToObj(i -> "{'type':'sync','actor':'knight','meta':{'k%d':'%s'},'salt':'s'}\n"
                        .formatted(i, "x".repeat(60_000)))
                .collect(Collectors.joining());

        assertThat(redaction(Skirmish.play(SPAWN + syncs), "p-77").obstacle())
                .map(Redaction.Obstacle::reason)
                .contains("size-limit");
    }

    private static Redaction redaction(MemoryFight fight, String player) {
        return Redaction.of(fight, player, Plugins.none());
    }

    private static MemoryFight redacted(MemoryFight fight) {
        return new MemoryFight(
                fight.rules(),
                fight.all().stream().map(redaction(fight, "p-77")).toList());
    }

    private static byte[] text(String text) {
        return bytes(2 * text.length(), text.getBytes(UTF_8));
    }

    private static byte[] bytes(Object... parts) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (Object part : parts) {
            out.writeBytes(part instanceof byte[] some ? some : new byte[] {((Integer) part).byteValue()});
        }
        return out.toByteArray();
    }

    private static byte[] sha256(byte[] bytes) throws GeneralSecurityException {
        return MessageDigest.getInstance("SHA-256").digest(bytes);
    }
}
