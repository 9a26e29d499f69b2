package effectledger.archive.objects;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Unavailable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * Objects as files. Each is written and synced under a temporary name, then renamed, or hard-linked where the name must
 * be free. A root that has gone is an outage, never an empty store: its disk may only be unmounted.
 */
public final class FolderStore implements ObjectStore {
    private static final String UNFINISHED = ".unfinished";

    private final Path root;

    /** @param root must exist */
    public FolderStore(Path root) {
        this.root = root.toAbsolutePath();
    }

    @Override
    public String describe(String name) {
        return name.isEmpty() ? root.toString() : root + "/" + name;
    }

    @Override
    public void checkWritable() {
        try {
            create(PROBE, PROBE_TEXT.getBytes(US_ASCII));
        } catch (Unavailable e) {
            throw new BadSetup(e.getMessage() + " It must be writable, and on a file system that has hard links.", e);
        }
    }

    @Override
    public void put(String name, Path file) {
        write(name, out -> Files.copy(file, out), true);
    }

    @Override
    public void put(String name, byte[] bytes) {
        write(name, out -> out.write(bytes), true);
    }

    @Override
    public boolean create(String name, byte[] bytes) {
        return write(name, out -> out.write(bytes), false);
    }

    @Override
    public byte[] read(String name, long offset, int length) {
        // Not a channel, which an interrupt would turn into an outage.
        try (RandomAccessFile file = new RandomAccessFile(path(name).toFile(), "r")) {
            byte[] bytes = new byte[(int) Math.max(0, Math.min(length, file.length() - offset))];
            file.seek(offset);
            file.readFully(bytes);
            return bytes;
        } catch (IOException e) {
            if (size(name).isEmpty()) {
                return new byte[0];
            }
            throw unavailable(e);
        }
    }

    @Override
    public Optional<byte[]> get(String name) {
        return ifThere(() -> {
            try (InputStream in = Files.newInputStream(path(name))) {
                return in.readNBytes(LARGEST_RECORD_BYTES);
            }
        });
    }

    @Override
    public OptionalLong size(String name) {
        return ifThere(() -> Files.readAttributes(path(name), BasicFileAttributes.class)).stream()
                .filter(BasicFileAttributes::isRegularFile)
                .mapToLong(BasicFileAttributes::size)
                .findFirst();
    }

    @Override
    public Stream<String> list(String folder, String after) {
        // Only a name that `after` begins with, or a later one, can be or hold a later one.
        return children(root.resolve(folder)).stream()
                .map(child -> folder + child.getFileName())
                .filter(name -> name.compareTo(after) > 0 || after.startsWith(name))
                .filter(ObjectNames::isName)
                .map(name -> Files.isDirectory(root.resolve(name)) ? name + "/" : name)
                .sorted()
                .flatMap(name -> name.endsWith("/") ? list(name, after) : Stream.of(name))
                .filter(name -> name.compareTo(after) > 0);
    }

    @Override
    public void delete(String name) {
        Path file = path(name);
        ifThere(() -> {
            Files.delete(file);
            sync(parent(file));
            return file;
        });
    }

    @Override
    public void dropUnfinished(Instant begunBefore) {
        for (Path file : children(root.resolve(UNFINISHED))) {
            ifThere(() ->
                    !Files.getLastModifiedTime(file).toInstant().isAfter(begunBefore) && Files.deleteIfExists(file));
        }
    }

    private boolean write(String name, Content content, boolean replace) {
        Path target = path(name);
        Path temporary = root.resolve(UNFINISHED).resolve(ObjectNames.unique());
        try {
            makeFolder(parent(temporary));
            makeFolder(parent(target));
            try {
                try (FileChannel file = FileChannel.open(temporary, CREATE_NEW, WRITE)) {
                    content.writeTo(Channels.newOutputStream(file));
                    file.force(true);
                }
                boolean named = name(temporary, target, replace);
                // Also for the loser of a race, who will build on what the winner may not have synced yet.
                sync(parent(target));
                return named;
            } finally {
                Files.deleteIfExists(temporary);
            }
        } catch (IOException e) {
            throw unavailable(e);
        }
    }

    private static boolean name(Path temporary, Path target, boolean replace) throws IOException {
        if (replace) {
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
            return true;
        }
        try {
            Files.createLink(target, temporary);
            return true;
        } catch (FileAlreadyExistsException taken) {
            return false;
        }
    }

    private void makeFolder(Path folder) throws IOException {
        if (folder.equals(root) || Files.isDirectory(folder)) {
            return;
        }
        makeFolder(parent(folder));
        try {
            Files.createDirectory(folder);
        } catch (FileAlreadyExistsException byAnotherWriter) {
            // Synced here too, since that writer may not have got so far.
        }
        sync(parent(folder));
    }

    private static void sync(Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder, READ)) {
            channel.force(true);
        }
    }

    private List<Path> children(Path folder) {
        return ifThere(() -> {
                    try (Stream<Path> children = Files.list(folder)) {
                        return children.toList();
                    }
                })
                .orElse(List.of());
    }

    private <T> Optional<T> ifThere(StoreCall<T> access) {
        try {
            return Optional.of(access.get());
        } catch (NoSuchFileException e) {
            if (!Files.isDirectory(root)) {
                throw unavailable(e);
            }
            return Optional.empty();
        } catch (IOException | UncheckedIOException e) {
            throw unavailable(e);
        }
    }

    private Unavailable unavailable(Exception cause) {
        String why = Files.isDirectory(root)
                ? cause.getClass().getSimpleName() + ", " + cause.getMessage()
                : "there is no such folder";
        return new Unavailable("The archive at " + root + " cannot be used: " + why + ".", cause);
    }

    private Path path(String name) {
        return root.resolve(ObjectNames.checked(name));
    }

    private static Path parent(Path path) {
        return requireNonNull(path.getParent());
    }

    private interface Content {
        void writeTo(OutputStream out) throws IOException;
    }
}
