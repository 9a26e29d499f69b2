package effectledger.replay;

import effectledger.engine.Chain;
import effectledger.schemas.ActorState;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Event;
import effectledger.schemas.Hash;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.IndexedRecord;
import org.jspecify.annotations.Nullable;

/**
 * The first place at which two Avro records differ. Numbers are compared by their bits.
 *
 * @param actor the actor whose stored state it lies in, if it does
 * @param field a path such as {@code changes[Health].current}
 */
public record Difference(@Nullable String actor, String field, String expected, String found) {
    private static final int LONGEST_TEXT = 200;
    private static final Set<String> PLACE = Set.of("seq", "hash", "lastOfCommand");

    /** Compares field by field. A hash differs whenever anything else does, so hashes are compared last. */
    public static Optional<Difference> between(IndexedRecord expected, IndexedRecord found) {
        Predicate<Schema.Field> isHash = field -> expected.get(field.pos()) instanceof Hash;
        return among(isHash.negate(), expected, found).or(() -> among(isHash, expected, found));
    }

    /** As {@link #between}, but what happened comes before where it stands. */
    public static Optional<Difference> betweenEvents(Event expected, Event found) {
        return inContent(expected, found).or(() -> between(expected, found));
    }

    /** Compares what two events say happened, leaving aside their places in the chain. */
    public static Optional<Difference> inContent(Event expected, Event found) {
        return at("type", expected.getType(), found.getType())
                .or(() -> among(field -> !PLACE.contains(field.name()), expected, found));
    }

    private static Optional<Difference> among(
            Predicate<Schema.Field> compared, IndexedRecord expected, IndexedRecord found) {
        String actor = expected instanceof ActorState state ? state.getActor() : null;
        return first(expected.getSchema().getFields().stream()
                        .filter(compared)
                        .map(field -> at(field.name(), expected.get(field.pos()), found.get(field.pos()))))
                .map(inner -> inner.actor == null ? inner.on(actor) : inner);
    }

    private static Optional<Difference> at(String path, @Nullable Object expected, @Nullable Object found) {
        if (expected instanceof IndexedRecord left && found instanceof IndexedRecord right) {
            return between(left, right).map(inner -> inner.under(path));
        }
        if (expected instanceof List<?> left && found instanceof List<?> right) {
            return first(IntStream.range(0, Math.max(left.size(), right.size())).mapToObj(i -> {
                Object mine = i < left.size() ? left.get(i) : null;
                Object theirs = i < right.size() ? right.get(i) : null;
                return at(path + "[" + label(mine == null ? theirs : mine, i) + "]", mine, theirs);
            }));
        }
        if (expected instanceof Map<?, ?> left && found instanceof Map<?, ?> right) {
            TreeSet<Object> keys = new TreeSet<>(left.keySet());
            keys.addAll(right.keySet());
            return first(keys.stream().map(key -> at(path + "[" + key + "]", left.get(key), right.get(key))));
        }
        return Objects.equals(expected, found)
                ? Optional.empty()
                : Optional.of(new Difference(null, path, text(expected), text(found)));
    }

    private static Optional<Difference> first(Stream<Optional<Difference>> places) {
        return places.flatMap(Optional::stream).findFirst();
    }

    private static Object label(@Nullable Object item, int position) {
        if (item instanceof AttributeValue value) {
            return value.getAttribute();
        }
        return item instanceof ActorState state ? state.getActor() : position;
    }

    private static String text(@Nullable Object value) {
        String text = value instanceof Hash hash ? Chain.hex(hash) : Objects.toString(value, "nothing");
        if (value instanceof Float || value instanceof Double) {
            return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
        }
        return text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "..." : text;
    }

    private Difference under(String parent) {
        return new Difference(actor, parent + "." + field, expected, found);
    }

    private Difference on(@Nullable String owner) {
        return new Difference(owner, field, expected, found);
    }
}
