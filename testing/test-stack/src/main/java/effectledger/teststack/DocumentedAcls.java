package effectledger.teststack;

import effectledger.testkit.Checkout;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/** The rows of the manual's tables of ACLs, so that a test grants what a reader would. */
public final class DocumentedAcls {
    private static final Pattern NAME = Pattern.compile("`([^`]+)`");

    /**
     * One row.
     *
     * @param principal the last word of its first cell: ledger, rebuild, game or service
     * @param use what an optional row is for; empty for one that is needed
     */
    public record Row(
            String principal, ResourceType resource, List<String> names, List<AclOperation> operations, String use) {
        /** For a user, on a ledger with this {@code topic.prefix}. */
        public Stream<AclBinding> grantedTo(String user, String prefix) {
            return names.stream()
                    .map(name -> name.replaceFirst("^ledger\\.", prefix))
                    .map(name -> new ResourcePattern(
                            resource,
                            name.replace("*", ""),
                            name.endsWith("*") ? PatternType.PREFIXED : PatternType.LITERAL))
                    .flatMap(pattern -> operations.stream()
                            .map(operation -> new AclBinding(
                                    pattern,
                                    new AccessControlEntry("User:" + user, "*", operation, AclPermissionType.ALLOW))));
        }
    }

    private DocumentedAcls() {}

    public static Stream<Row> needed() {
        return rows().filter(row -> row.use().isEmpty());
    }

    public static Stream<Row> optional() {
        return rows().filter(row -> !row.use().isEmpty());
    }

    private static Stream<Row> rows() {
        return Checkout.text("docs/access.md")
                .lines()
                .dropWhile(line -> !line.equals("## Kafka's ACLs"))
                .filter(line -> line.startsWith("| ") && !line.startsWith("| principal"))
                .map(line -> row(line.split(" ?\\| ?", -1)));
    }

    private static Row row(String[] cells) {
        return new Row(
                cells[1].replaceFirst(".* ", ""),
                ResourceType.valueOf(cells[2].replace(' ', '_').toUpperCase(Locale.ROOT)),
                NAME.matcher(cells[3]).results().map(name -> name.group(1)).toList(),
                Stream.of(cells[4].split(", ", -1))
                        .map(word -> AclOperation.valueOf(
                                word.replaceAll("\\B[A-Z]", "_$0").toUpperCase(Locale.ROOT)))
                        .toList(),
                cells[5]);
    }
}
