package effectledger.cli.manual;

import effectledger.testkit.Checkout;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files of the checkout, without those that a build or a run left in it. Paths are from the root. */
final class SourceFiles {
    private static final Pattern NOT_OURS = Pattern.compile("target|node_modules|\\.(?!ci$).*");
    private static final List<Path> ALL = in(Checkout.ROOT.toFile())
            .map(file -> Checkout.ROOT.relativize(file.toPath()))
            .sorted()
            .toList();

    private SourceFiles() {}

    static Stream<Path> named(String regex) {
        Pattern name = Pattern.compile(regex);
        return ALL.stream().filter(path -> name.matcher(path.toString()).matches());
    }

    /** The first group of each match of {@code wanted} in those files. */
    static Stream<String> find(Pattern wanted, Stream<Path> files) {
        return files.flatMap(
                        path -> wanted.matcher(Checkout.text(path.toString())).results())
                .map(found -> found.group(1));
    }

    private static Stream<File> in(File folder) {
        return Stream.of(Objects.requireNonNull(folder.listFiles()))
                .filter(file -> !NOT_OURS.matcher(file.getName()).matches())
                .flatMap(file -> file.isDirectory() ? in(file) : Stream.of(file));
    }
}
