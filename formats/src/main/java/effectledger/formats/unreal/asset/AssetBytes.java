package effectledger.formats.unreal.asset;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.function.Supplier;

/** A position in a file, read through a small window, so that a large asset costs no more than the parts read. */
final class AssetBytes {
    private static final int WINDOW_BYTES = 4096;
    private static final int LONGEST_NAME = 1025;
    private static final int MOST_ITEMS = 500_000;

    private final FileChannel file;
    private final long size;
    private final ByteBuffer window =
            ByteBuffer.allocate(WINDOW_BYTES).order(ByteOrder.LITTLE_ENDIAN).limit(0);
    private long windowStart;
    private long position;
    private long end;

    AssetBytes(FileChannel file) throws IOException {
        this.file = file;
        this.size = file.size();
        this.end = size;
    }

    long remaining() {
        return end - position;
    }

    void seek(long offset) {
        checkInFile(offset, 0);
        position = offset;
    }

    void checkInFile(long offset, long length) {
        if (offset < 0 || length < 0) {
            throw UnreadableAsset.damaged("an offset or a size is negative");
        }
        if (offset > size || length > size - offset) {
            throw UnreadableAsset.truncated();
        }
    }

    /** Reads something from the next bytes and no others, and moves past them all even if that fails. */
    <T> T within(long length, Supplier<T> reader) {
        need(length);
        long outerEnd = end;
        end = position + length;
        try {
            return reader.get();
        } finally {
            position = end;
            end = outerEnd;
        }
    }

    void skip(long length) {
        need(length);
        position += length;
    }

    int uint8() {
        return Byte.toUnsignedInt(next(1).get());
    }

    int int32() {
        return next(4).getInt();
    }

    long int64() {
        return next(8).getLong();
    }

    float float32() {
        return next(4).getFloat();
    }

    /** The length of a list whose items follow, each of at least {@code itemBytes}. */
    int count(int itemBytes) {
        return checkCount(int32(), itemBytes);
    }

    int checkCount(int count, int itemBytes) {
        need((long) count * itemBytes);
        if (count > MOST_ITEMS) {
            throw new UnreadableAsset("it has a list longer than the limit of 500,000 items");
        }
        return count;
    }

    /** A string no longer than Unreal lets a name be. */
    String string() {
        long length = int32();
        if (Math.abs(length) > LONGEST_NAME) {
            throw UnreadableAsset.damaged("a name is too long");
        }
        if (length == 0) {
            return "";
        }
        int width = length < 0 ? 2 : 1;
        byte[] text = new byte[(int) Math.abs(length) * width];
        next(text.length).get(text);
        return new String(text, 0, text.length - width, length < 0 ? UTF_16LE : ISO_8859_1);
    }

    private void need(long length) {
        if (length < 0) {
            throw UnreadableAsset.damaged("a count or a size is negative");
        }
        if (length > remaining()) {
            throw end == size ? UnreadableAsset.truncated() : UnreadableAsset.damaged("a value overruns its size");
        }
    }

    private ByteBuffer next(int length) {
        need(length);
        if (position < windowStart || position + length > windowStart + window.limit()) {
            fillWindow(length);
        }
        window.position((int) (position - windowStart));
        position += length;
        return window;
    }

    private void fillWindow(int leastBytes) {
        window.clear();
        windowStart = position;
        try {
            while (window.position() < leastBytes) {
                if (file.read(window, windowStart + window.position()) < 0) {
                    throw UnreadableAsset.truncated();
                }
            }
        } catch (IOException e) {
            throw new UnreadableAsset("it cannot be read: " + e.getMessage());
        } finally {
            window.flip();
        }
    }
}
