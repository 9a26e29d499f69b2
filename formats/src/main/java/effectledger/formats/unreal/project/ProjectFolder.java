package effectledger.formats.unreal.project;

import effectledger.formats.source.BadInput;
import effectledger.formats.source.Place;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** Finds a project's files, in the same order on every machine. */
final class ProjectFolder {
    /** These hold the actors of levels, one to a file, and are most of a large project's files. */
    private static final Set<String> LEVEL_FOLDERS = Set.of("__ExternalActors__", "__ExternalObjects__");

    private final Path root;
    private final Consumer<LeftOut> leftOut;
    private final Optional<Path> descriptor;

    /** The project's folder and each plug-in's, with the name that starts their assets' paths. */
    private final Map<Path, String> mounts = new LinkedHashMap<>();

    /** {@code project} is the folder, or the {@code .uproject} file in it. */
    ProjectFolder(Path project, Consumer<LeftOut> leftOut) {
        this.root = hasExtension(project, "uproject") && Files.isRegularFile(project)
                ? project.toAbsolutePath().resolveSibling("")
                : project;
        this.leftOut = leftOut;
        if (!Files.isDirectory(root)) {
            throw notAProject(project, Files.exists(root) ? "this is not a folder." : "there is no such folder.");
        }
        this.descriptor = fileWith(root, "uproject");
        if (descriptor.isEmpty() && !Files.isDirectory(root.resolve("Content"))) {
            throw notAProject(project, "this is not an Unreal project.");
        }
        mounts.put(root, "Game");
        walk(root.resolve("Plugins"), folder -> !mountIfPlugin(folder), file -> {});
    }

    private static BadInput notAProject(Path project, String why) {
        return new BadInput(Place.of(project.toString()), why + " Name the folder that holds the .uproject file.");
    }

    private boolean mountIfPlugin(Path folder) {
        fileWith(folder, "uplugin").ifPresent(plugin -> mounts.put(folder, stem(plugin)));
        if (Files.isDirectory(folder.resolve("Content"))) {
            mounts.putIfAbsent(folder, String.valueOf(folder.getFileName()));
        }
        return mounts.containsKey(folder);
    }

    Optional<Path> descriptor() {
        return descriptor;
    }

    String name() {
        return descriptor
                .map(ProjectFolder::stem)
                .orElseGet(
                        () -> String.valueOf(root.toAbsolutePath().normalize().getFileName()));
    }

    Path root() {
        return root;
    }

    String relative(Path file) {
        return relative(root, file);
    }

    static String relative(Path root, Path file) {
        return FilenameUtils.separatorsToUnix(root.relativize(file).toString());
    }

    /** Each asset's file, with the name of its package, such as {@code /Game/Hero/GE_Stun}. */
    void forEachAsset(BiConsumer<Path, String> use) {
        mounts.forEach((folder, mount) -> {
            Path content = folder.resolve("Content");
            walk(content, inner -> !LEVEL_FOLDERS.contains(String.valueOf(inner.getFileName())), file -> {
                if (hasExtension(file, "uasset")) {
                    String path = FilenameUtils.separatorsToUnix(
                            content.relativize(file).toString());
                    use.accept(file, "/" + mount + "/" + FilenameUtils.removeExtension(path));
                }
            });
        });
    }

    List<Path> configFiles() {
        List<Path> files = new ArrayList<>();
        mounts.keySet().forEach(folder -> walk(folder.resolve("Config"), inner -> true, files::add));
        return files.stream().filter(file -> hasExtension(file, "ini")).toList();
    }

    /** Follows links, but enters no folder twice. Links wait until last, so that a folder goes by its own name. */
    private void walk(Path top, Predicate<Path> enter, Consumer<Path> use) {
        Set<Path> entered = new HashSet<>();
        Deque<Path> folders = new ArrayDeque<>(Files.isDirectory(top) ? List.of(top) : List.of());
        while (!folders.isEmpty()) {
            Path folder = folders.removeFirst();
            if (!entered.add(realPath(folder)) || !enter.test(folder)) {
                continue;
            }
            for (Path entry : entries(folder)) {
                if (!Files.isDirectory(entry)) {
                    use.accept(entry);
                } else if (Files.isSymbolicLink(entry)) {
                    folders.addLast(entry);
                } else {
                    folders.addFirst(entry);
                }
            }
        }
    }

    private Optional<Path> fileWith(Path folder, String extension) {
        return entries(folder).stream()
                .filter(file -> hasExtension(file, extension))
                .findFirst();
    }

    /** Without the {@code ._} files in which macOS keeps attributes on other systems' disks. */
    private List<Path> entries(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !String.valueOf(entry.getFileName()).startsWith("._"))
                    .sorted((one, other) -> one.toString().compareTo(other.toString()))
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            leftOut.accept(LeftOut.file(relative(folder), "the folder cannot be listed. Check its permissions"));
            return List.of();
        }
    }

    private static Path realPath(Path folder) {
        try {
            return folder.toRealPath();
        } catch (IOException e) {
            // Listing it fails too, and says so.
            return folder;
        }
    }

    private static boolean hasExtension(Path file, String extension) {
        return FilenameUtils.getExtension(file.toString()).equalsIgnoreCase(extension);
    }

    private static String stem(Path file) {
        return FilenameUtils.getBaseName(file.toString());
    }
}
