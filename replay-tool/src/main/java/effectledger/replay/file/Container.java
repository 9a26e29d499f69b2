package effectledger.replay.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.replay.DamagedFight;
import effectledger.schemas.FightEntry;
import effectledger.schemas.binary.Input;
import effectledger.schemas.binary.Malformed;
import effectledger.schemas.binary.Vintage;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;

/**
 * What the header of a fight file's Avro container says.
 *
 * @param firstBlock the offset at which the header ends
 */
record Container(FightBytes bytes, long firstBlock, int headerCrc, ByteBuffer sync, boolean deflated, Vintage vintage) {
    /** The most that a block may hold, packed or unpacked. */
    static final int LARGEST_BLOCK = 32 << 20;

    private static final int USUAL_HEADER = 128 << 10;
    private static final int LARGEST_HEADER = 1 << 20;
    private static final String OUR_SCHEMA = FightEntry.getClassSchema().toString();

    /** @throws DamagedFight if the file does not begin as a fight file that this version can read */
    static Container of(FightBytes bytes) {
        try (FightBytes.Reader file = bytes.open()) {
            try {
                return parse(bytes, file.read(0, (int) Math.min(bytes.size(), USUAL_HEADER)));
            } catch (Malformed longerOrDamaged) {
                return parse(bytes, file.read(0, (int) Math.min(bytes.size(), LARGEST_HEADER)));
            }
        } catch (Malformed e) {
            throw new DamagedFight(
                    bytes.name() + ": the file is cut off or damaged in its header. Copy or export it again.", e);
        }
    }

    String name() {
        return bytes.name();
    }

    long size() {
        return bytes.size();
    }

    static int crc(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }

    DamagedFight cutOff() {
        return new DamagedFight(name() + ": the file is cut off: it ends after " + size()
                + " bytes with no closing entry. Copy or export it again.");
    }

    DamagedFight damaged(String what) {
        return new DamagedFight(name() + ": the file is damaged: " + what + ". Copy or export it again.");
    }

    private static Container parse(FightBytes bytes, byte[] head) {
        String name = bytes.name();
        byte[] magic = DataFileConstants.MAGIC;
        if (head.length > 1 && head[0] == 'P' && head[1] == 'K') {
            throw new DamagedFight(name + ": this is not a fight file, but a case or another ZIP file."
                    + " `verify` and `view` take a case whole; unzip it to get at its fights.");
        }
        if (!Arrays.equals(magic, Arrays.copyOf(head, magic.length))) {
            throw new DamagedFight(
                    name + ": this is not a fight file. Make one with `ledger export` or `ledger run --out`.");
        }
        Input in = new Input().over(head, 0, head.length);
        Map<String, String> meta = new HashMap<>();
        in.readFixed(magic.length);
        for (long count = in.readPairCount(); count > 0; count = in.readPairCount()) {
            for (long i = 0; i < count; i++) {
                meta.put(in.readString(), new String(in.readBytes(), UTF_8));
            }
        }
        ByteBuffer sync = ByteBuffer.wrap(in.readFixed(DataFileConstants.SYNC_SIZE));
        Vintage vintage = vintage(name, meta.getOrDefault(DataFileConstants.SCHEMA, ""));
        String codec = meta.getOrDefault(DataFileConstants.CODEC, DataFileConstants.NULL_CODEC);
        boolean deflated = codec.equals(DataFileConstants.DEFLATE_CODEC);
        if (!deflated && !codec.equals(DataFileConstants.NULL_CODEC)) {
            throw new DamagedFight(name + ": a fight file's codec must be deflate or null. Export it again.");
        }
        return new Container(bytes, in.position(), crc(head, in.position()), sync, deflated, vintage);
    }

    private static Vintage vintage(String name, String text) {
        Schema ours = FightEntry.getClassSchema();
        if (text.equals(OUR_SCHEMA)) {
            return Vintage.CURRENT;
        }
        Schema written;
        try {
            written = new Schema.Parser().setValidateDefaults(false).parse(text);
        } catch (RuntimeException | StackOverflowError e) {
            throw new DamagedFight(name + ": the file is damaged: its schema cannot be read. Copy it again.", e);
        }
        if (!written.getFullName().equals(ours.getFullName())) {
            throw new DamagedFight(name + ": this Avro file holds other records than a fight file's.");
        }
        return Vintage.of(written, ours)
                .orElseThrow(
                        () -> new DamagedFight(
                                name
                                        + ": its schema is not one that this version knows. It is damaged, or needs a newer version of Effect Ledger."));
    }
}
