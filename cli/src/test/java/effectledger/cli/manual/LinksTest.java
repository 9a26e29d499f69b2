package effectledger.cli.manual;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.testkit.Checkout;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LinksTest {
    private static final Map<Path, List<String>> ANCHORS = Page.ALL.stream().collect(toMap(Page::path, Page::anchors));

    @Test
    void everyLinkLeadsToAFileAndAHeading() {
        Stream<String> broken = Page.ALL.stream().flatMap(page -> page.links()
                .filter(link -> !URI.create(link).isAbsolute() && !leadsSomewhere(page.path(), link))
                .map(link -> page.path() + ": " + link));

        assertThat(broken).isEmpty();
    }

    @Test
    void everyPageThatTheCodeNamesExists() {
        Stream<String> named = SourceFiles.find(
                Pattern.compile("(docs/[\\w/-]+\\.md(#[\\w-]+)?)"),
                SourceFiles.named(".*/src/main/.*\\.(java|js|yaml|avdl)|sdk/.*\\.(cpp|h)|\\.ci/.*|benchmarks/run"));

        assertThat(named).isNotEmpty().allMatch(link -> leadsSomewhere(Path.of("README.md"), link));
    }

    @Test
    void everyPageIsInTheIndex() {
        Page index = Page.of("docs/README.md");
        Stream<Path> pages = SourceFiles.named("(docs|examples)/.*\\.md").filter(page -> !page.equals(index.path()));

        assertThat(pages)
                .isSubsetOf(
                        index.links().map(link -> target(index.path(), link)).toList());
    }

    @Test
    void theGlossaryIsInAlphabeticalOrder() {
        assertThat(Page.of("docs/glossary.md").anchors().stream().skip(1)).isSorted();
    }

    private static boolean leadsSomewhere(Path from, String link) {
        Path target = target(from, link);
        String anchor = URI.create(link).getFragment();
        return anchor == null
                ? Files.exists(Checkout.ROOT.resolve(target))
                : ANCHORS.getOrDefault(target, List.of()).contains(anchor);
    }

    private static Path target(Path from, String link) {
        String path = URI.create(link).getPath();
        return path.isEmpty() ? from : from.resolveSibling(path).normalize();
    }
}
