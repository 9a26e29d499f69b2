package effectledger.archive.objects;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.engine.Chain;
import effectledger.replay.file.Signatures;
import effectledger.schemas.Hash;
import effectledger.schemas.binary.BinaryRecord;
import effectledger.schemas.binary.Input;
import effectledger.schemas.binary.Malformed;
import effectledger.schemas.binary.Output;
import effectledger.schemas.binary.Vintage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.specific.SpecificDatumWriter;
import org.jspecify.annotations.Nullable;

/**
 * One record as an Avro container file, which carries its schema and so opens in any Avro tool, years on. A signature
 * lies in the container's header. It covers the schema too, since another would give the same bytes another meaning.
 *
 * <p>Avro's own reader allocates whatever a damaged length asks for, so these are read with the ledger's.
 */
public final class RecordFile<T extends BinaryRecord> {
    private static final String SIGNATURE = "effectledger.signature";

    private final T record;
    private final Hash digest;
    private final byte @Nullable [] signature;

    private RecordFile(T record, Hash digest, byte @Nullable [] signature) {
        this.record = record;
        this.digest = digest;
        this.signature = signature;
    }

    public static byte[] write(BinaryRecord record, @Nullable PrivateKey key) {
        Output encoded = new Output();
        record.writeTo(encoded);
        byte[] body = encoded.toByteArray();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (DataFileWriter<BinaryRecord> file = new DataFileWriter<>(new SpecificDatumWriter<>())) {
            if (key != null) {
                Hash digest = digest(record.getSchema().toString().getBytes(UTF_8), body);
                file.setMeta(SIGNATURE, Signatures.sign(statement(digest), key));
            }
            file.create(record.getSchema(), out).appendEncoded(ByteBuffer.wrap(body));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    /**
     * Reads a file into an empty record.
     *
     * @param name what a {@link DamagedArchive} calls the file
     */
    public static <T extends BinaryRecord> RecordFile<T> read(String name, byte[] file, T empty) {
        try {
            Input in = new Input().over(file, 0, file.length);
            Map<String, byte[]> header = header(in);
            byte[] schema = header.getOrDefault(DataFileConstants.SCHEMA, new byte[0]);
            byte[] body = onlyRecord(in);
            in.limitedTo(Input.UNTRUSTED_HEAP_BYTES).over(body, 0, body.length);
            T record = in.read(empty, vintage(new String(schema, UTF_8), empty.getSchema()));
            return new RecordFile<>(record, digest(schema, body), header.get(SIGNATURE));
        } catch (Malformed e) {
            throw new DamagedArchive(name + " cannot be read: " + e.getMessage() + ".", e);
        }
    }

    public T record() {
        return record;
    }

    public boolean signed() {
        return signature != null;
    }

    public boolean signedBy(PublicKey key) {
        return signature != null && Signatures.holds(signature, statement(digest), key);
    }

    private static Map<String, byte[]> header(Input in) {
        if (!Arrays.equals(in.readFixed(DataFileConstants.MAGIC.length), DataFileConstants.MAGIC)) {
            throw new Malformed("it is not an Avro file");
        }
        Map<String, byte[]> header = new HashMap<>();
        for (long count = in.readPairCount(); count > 0; count = in.readPairCount()) {
            for (long i = 0; i < count; i++) {
                header.put(in.readString(), in.readBytes());
            }
        }
        return header;
    }

    private static byte[] onlyRecord(Input in) {
        byte[] sync = in.readFixed(DataFileConstants.SYNC_SIZE);
        long records = in.readLong();
        byte[] body = in.readBytes();
        if (records != 1 || !Arrays.equals(sync, in.readFixed(DataFileConstants.SYNC_SIZE)) || !in.atEnd()) {
            throw new Malformed("it does not hold exactly one record");
        }
        return body;
    }

    private static Vintage vintage(String text, Schema ours) {
        if (text.equals(ours.toString())) {
            return Vintage.CURRENT;
        }
        Schema written;
        try {
            written = new Schema.Parser().setValidateDefaults(false).parse(text);
        } catch (RuntimeException | StackOverflowError e) {
            throw new Malformed("its schema is damaged");
        }
        return Vintage.of(written, ours)
                .filter(vintage -> written.getFullName().equals(ours.getFullName()))
                .orElseThrow(() -> new Malformed("its schema is damaged, or needs a newer version of Effect Ledger"));
    }

    private static Hash digest(byte[] schema, byte[] body) {
        MessageDigest sha256 = Chain.sha256();
        sha256.update(Chain.sha256().digest(schema));
        return new Hash(sha256.digest(body));
    }

    private static byte[] statement(Hash digest) {
        return ("effect-ledger record " + Chain.hex(digest)).getBytes(US_ASCII);
    }
}
