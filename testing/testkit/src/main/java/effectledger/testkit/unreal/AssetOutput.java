package effectledger.testkit.unreal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.ByteArrayOutputStream;
import java.util.function.Consumer;

/** Little-endian bytes of one asset, whose tables take in each name and object as it is written. */
final class AssetOutput {
    final Engine engine;

    private final TestAsset asset;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    AssetOutput(TestAsset asset, Engine engine) {
        this.asset = asset;
        this.engine = engine;
    }

    AssetOutput uint8(int value) {
        bytes.write(value);
        return this;
    }

    AssetOutput int32(int value) {
        return uint8(value).uint8(value >> 8).uint8(value >> 16).uint8(value >> 24);
    }

    AssetOutput int64(int value) {
        return int32(value).int32(0);
    }

    AssetOutput float32(float value) {
        return int32(Float.floatToRawIntBits(value));
    }

    AssetOutput zeros(int count) {
        return raw(new byte[count]);
    }

    AssetOutput raw(byte[] more) {
        bytes.writeBytes(more);
        return this;
    }

    AssetOutput string(String text) {
        String ended = text + '\0';
        return US_ASCII.newEncoder().canEncode(text)
                ? int32(ended.length()).raw(ended.getBytes(US_ASCII))
                : int32(-ended.length()).raw(ended.getBytes(UTF_16LE));
    }

    /** As Unreal does, it keeps a last {@code _7} apart from the rest. */
    AssetOutput name(String name) {
        int cut = name.lastIndexOf('_');
        return cut > 0 && name.substring(cut + 1).matches("0|[1-9]\\d{0,5}")
                ? int32(asset.nameIndex(name.substring(0, cut))).int32(Integer.parseInt(name.substring(cut + 1)) + 1)
                : int32(asset.nameIndex(name)).int32(0);
    }

    AssetOutput reference(String path) {
        return int32(asset.reference(path));
    }

    /** The bytes of a part whose size must be written first. */
    byte[] aside(Consumer<AssetOutput> part) {
        AssetOutput other = new AssetOutput(asset, engine);
        part.accept(other);
        return other.bytes.toByteArray();
    }
}
