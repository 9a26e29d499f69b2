package effectledger.replay.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import effectledger.replay.DamagedFight;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * What a case holds. The case's signature is over these bytes, so it vouches for the choice of fights as well as for
 * each one.
 *
 * @param format comes first, so that no signature of a manifest can pass for that of a fight
 */
record Manifest(String format, String player, String summarySha256, List<Listed> fights) {
    static final String FORMAT = "effect-ledger case 1";
    static final String NAME = "manifest.json";
    static final String SIGNATURE = "manifest.sig";
    static final String SUMMARY = "summary.txt";
    static final int MOST_FIGHTS = 1_000;

    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .changeDefaultNullHandling(nulls -> JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .build();

    /** One fight: its name in the case, its last hash, and the digest of its file. */
    record Listed(String file, String match, String hash, String sha256) {}

    /** @throws DamagedFight if the bytes are not a manifest that this version could have written */
    static Manifest parse(Path caseFile, byte[] json) {
        try {
            Manifest manifest = MAPPER.readValue(json, Manifest.class);
            if (manifest != null && manifest.isSound()) {
                return manifest;
            }
            throw unreadable(caseFile);
        } catch (JacksonException e) {
            throw unreadable(caseFile);
        }
    }

    static String sha256(Path file) throws IOException {
        MessageDigest digest = sha256();
        try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
            in.transferTo(OutputStream.nullOutputStream());
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    static String sha256(byte[] bytes) {
        return HexFormat.of().formatHex(sha256().digest(bytes));
    }

    /** One line, so that it has the same bytes on every system. */
    byte[] bytes() {
        return (MAPPER.writeValueAsString(this) + "\n").getBytes(UTF_8);
    }

    private boolean isSound() {
        return format.equals(FORMAT)
                && !fights.isEmpty()
                && fights.size() <= MOST_FIGHTS
                && fights.stream().map(Listed::file).distinct().count() == fights.size()
                && fights.stream().allMatch(fight -> fight.hash().matches("\\p{XDigit}{64}"));
    }

    private static DamagedFight unreadable(Path caseFile) {
        return new DamagedFight(caseFile + ": its " + NAME
                + " cannot be read. It was changed, or needs a newer version of Effect Ledger.");
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
