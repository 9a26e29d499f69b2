package effectledger.replay.file;

import effectledger.schemas.BlockMark;
import effectledger.schemas.FightClosing;
import effectledger.schemas.FightEntry;
import effectledger.schemas.FightSignature;
import effectledger.schemas.Hash;
import effectledger.schemas.binary.Output;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import java.util.zip.Deflater;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.specific.SpecificDatumWriter;
import org.jspecify.annotations.Nullable;

/** Puts entries into an Avro container, and notes where each block lies for the closing entry's index. */
final class EntryWriter {
    private static final int BLOCK_BYTES = 128 << 10;

    private final CRC32 crc = new CRC32();
    private final IndexBuilder indexBuilder;
    private final Output scratch = new Output();
    private final DataFileWriter<FightEntry> container = new DataFileWriter<>(new SpecificDatumWriter<>());
    private final byte[] sync;
    private final int headerCrc;
    private BlockMark block;
    private int blockBytes;

    /** @param seed gives the sync marker, so that the same fight always makes the same file */
    EntryWriter(OutputStream out, Hash seed, long eventsBefore) throws IOException {
        indexBuilder = new IndexBuilder(eventsBefore);
        sync = Arrays.copyOf(seed.bytes(), DataFileConstants.SYNC_SIZE);
        // The seed itself is in the file, and the marker must appear nowhere but between blocks.
        for (int i = 0; i < sync.length; i++) {
            sync[i] ^= seed.bytes()[sync.length + i];
        }
        // The index repeats the first eight bytes as a long, and JavaScript's numbers hold only 53 bits.
        sync[0] = 0;
        sync[1] = 0;
        container.setCodec(CodecFactory.deflateCodec(Deflater.BEST_SPEED)).setSyncInterval(2 * BLOCK_BYTES);
        container.create(FightEntry.getClassSchema(), new CheckedOutputStream(out, crc), sync);
        block = indexBuilder.block(container.sync(), 0);
        headerCrc = takeCrc();
    }

    byte[] encode(FightEntry entry) {
        entry.writeTo(scratch.reset());
        return scratch.toByteArray();
    }

    /** Appends an entry with the bytes that {@link #encode} gave for it. */
    void append(FightEntry entry, byte[] encoded) throws IOException {
        if (blockBytes + encoded.length > BLOCK_BYTES) {
            endBlock();
        }
        indexBuilder.entry(entry);
        container.appendEncoded(ByteBuffer.wrap(encoded));
        blockBytes += encoded.length;
    }

    void endBlock() throws IOException {
        if (blockBytes > 0) {
            long end = container.sync();
            block.setCrc(takeCrc());
            block = indexBuilder.block(end, 0);
            blockBytes = 0;
        }
    }

    /** Ends the file with its closing entry, in a block of its own. The stream stays open. */
    void finish(Hash lastHash, @Nullable FightSignature signature) throws IOException {
        endBlock();
        FightClosing closing = new FightClosing(
                indexBuilder.events(), lastHash, signature, indexBuilder.index(ByteBuffer.wrap(sync), headerCrc), 0);
        closing.setCrc(IndexBuilder.crcOf(closing));
        container.appendEncoded(ByteBuffer.wrap(encode(new FightEntry(null, null, null, closing))));
        container.flush();
    }

    private int takeCrc() throws IOException {
        container.flush();
        int value = (int) crc.getValue();
        crc.reset();
        return value;
    }
}
