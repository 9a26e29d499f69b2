package effectledger.plumbing.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.plumbing.failures.BadSetup;
import java.net.URLDecoder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where an archive is. */
public sealed interface ArchiveLocation {
    record Folder(Path path) implements ArchiveLocation {}

    /** The prefix is empty, or ends with a slash. */
    record Bucket(String name, String prefix) implements ArchiveLocation {}

    /**
     * Reads a path, a {@code file:} URL or {@code s3://bucket/prefix}.
     *
     * @param setting what a {@link BadSetup} calls the text
     */
    static ArchiveLocation parse(String setting, String text) {
        Matcher url = Pattern.compile("(?s)([A-Za-z][A-Za-z0-9+.-]+):(.*)").matcher(text);
        if (!url.matches()) {
            return new Folder(path(setting, text));
        }
        return switch (url.group(1).toLowerCase(Locale.ROOT)) {
            case "file" -> folder(setting, url.group(2));
            case "s3" -> bucket(setting, url.group(2));
            default ->
                throw new BadSetup(
                        "%s starts with \"%s:\". Give a folder, or s3://bucket/prefix. The address of an S3 server goes in archive.s3.endpoint."
                                .formatted(setting, url.group(1)));
        };
    }

    /** A path as it was typed. */
    static Path path(String setting, String text) {
        if (text.equals("~") || text.startsWith("~/")) {
            throw new BadSetup(setting + " starts with ~, which only a shell understands. Give the whole path.");
        }
        try {
            return Path.of(text).toAbsolutePath().normalize();
        } catch (InvalidPathException e) {
            throw new BadSetup(setting + " is not a path: " + e.getReason() + ".", e);
        }
    }

    private static Folder folder(String setting, String rest) {
        String path = rest.replaceFirst("^//(localhost)?/", "/");
        if (path.isEmpty() || path.startsWith("//")) {
            throw new BadSetup(
                    setting + " is a file: URL with a host, or with no path. Write file:///path, or only the path.");
        }
        try {
            return new Folder(path(setting, URLDecoder.decode(path.replace("+", "%2B"), UTF_8)));
        } catch (IllegalArgumentException e) {
            throw new BadSetup(setting + " has a % that starts no escape. Write %25, or give only the path.", e);
        }
    }

    private static Bucket bucket(String setting, String rest) {
        Matcher parts = Pattern.compile(
                        "//([a-z0-9][a-z0-9.-]{1,61}[a-z0-9])((?:/(?!\\.\\.?(?:/|$))[\\w.=-]+){0,20})/*")
                .matcher(rest);
        if (!parts.matches()) {
            throw new BadSetup(
                    setting + " is not of the form s3://bucket/prefix. A bucket's name is 3 to 63 small letters,"
                            + " digits, dots and dashes. A prefix may also have capitals, _, = and single slashes.");
        }
        return new Bucket(
                parts.group(1), parts.group(2).isEmpty() ? "" : parts.group(2).substring(1) + "/");
    }
}
