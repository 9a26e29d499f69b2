package effectledger.cli.manual;

import static java.util.stream.Collectors.joining;

import effectledger.testkit.Checkout;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.ext.heading.anchor.IdGenerator;
import org.commonmark.node.Code;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;

/** One Markdown file of the checkout, read as GitHub reads it. Its path is from the root. */
public record Page(Path path, Node document) {
    private static final Parser PARSER =
            Parser.builder().extensions(List.of(TablesExtension.create())).build();

    static final List<Page> ALL =
            SourceFiles.named(".*\\.md").map(path -> of(path.toString())).toList();

    public static Page of(String path) {
        return new Page(Path.of(path), PARSER.parse(Checkout.text(path)));
    }

    /** The rows of the tables whose heading fits, each as the text of its cells. */
    public Stream<List<String>> rows(Predicate<List<String>> heading) {
        return all(TableBlock.class)
                .map(table -> under(table, TableRow.class)
                        .map(row -> under(row, TableCell.class).map(Page::text).toList())
                        .toList())
                .filter(rows -> heading.test(rows.get(0)))
                .flatMap(rows -> rows.stream().skip(1));
    }

    /** Where its links and images lead, as written. */
    Stream<String> links() {
        return Stream.concat(
                all(Link.class).map(Link::getDestination), all(Image.class).map(Image::getDestination));
    }

    List<String> anchors() {
        IdGenerator ids = IdGenerator.builder().build();
        return all(Heading.class).map(heading -> ids.generateId(text(heading))).toList();
    }

    <T extends Node> Stream<T> all(Class<T> type) {
        return under(document, type);
    }

    private static <T extends Node> Stream<T> under(Node node, Class<T> type) {
        return Stream.iterate(node.getFirstChild(), Objects::nonNull, Node::getNext)
                .flatMap(child -> type.isInstance(child) ? Stream.of(type.cast(child)) : under(child, type));
    }

    private static String text(Node node) {
        if (node instanceof Text text) {
            return text.getLiteral();
        }
        return node instanceof Code code
                ? code.getLiteral()
                : under(node, Node.class).map(Page::text).collect(joining());
    }
}
