package effectledger.formats.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.Charsets;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;

/** Opens users' text: UTF-8, or UTF-16 with a byte-order mark, as Unreal and Windows save it. */
public final class TextFile {
    private TextFile() {}

    /** Streams text. Bytes that are not text fail a later read: pass what it throws to {@link #unreadable}. */
    public static BufferedReader open(InputStream bytes) throws IOException {
        BOMInputStream marked = BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        Charset charset = Charsets.toCharset(marked.getBOMCharsetName(), UTF_8);
        return new BufferedReader(new InputStreamReader(marked, charset.newDecoder()));
    }

    /** Streams a file's text, or throws {@link BadInput}. */
    public static BufferedReader open(Path file) {
        try {
            return open(Files.newInputStream(file));
        } catch (IOException e) {
            throw unreadable(file.toString(), e);
        }
    }

    /** A file's first bytes. Asking for one more than a limit tells a file that is past it without reading it all. */
    public static byte[] head(Path file, int mostBytes) {
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(mostBytes);
        } catch (IOException e) {
            throw unreadable(file.toString(), e);
        }
    }

    /** All of the text in some bytes, or {@link BadInput} that calls them {@code name}. */
    public static String decode(String name, byte[] bytes) {
        try (BufferedReader text = open(new ByteArrayInputStream(bytes))) {
            return IOUtils.toString(text);
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    /** Says in a user's words why reading failed. */
    public static BadInput unreadable(String name, IOException cause) {
        return new BadInput(Place.of(name), reason(cause));
    }

    private static String reason(IOException cause) {
        if (cause instanceof CharacterCodingException) {
            return "this is not UTF-8 text, nor UTF-16 with a byte-order mark. Save it with the encoding UTF-8.";
        }
        if (cause instanceof NoSuchFileException) {
            return "there is no such file.";
        }
        if (cause instanceof AccessDeniedException) {
            return "you have no permission to read this file.";
        }
        return "cannot be read: " + cause.getMessage() + ".";
    }
}
