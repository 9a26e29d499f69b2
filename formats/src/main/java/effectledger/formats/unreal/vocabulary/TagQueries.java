package effectledger.formats.unreal.vocabulary;

import effectledger.formats.unreal.asset.Properties;
import effectledger.formats.unreal.yaml.Keys;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns Unreal's tag requirements and tag queries into the queries of rules. An empty one asks nothing. */
public final class TagQueries {
    private static final int DEEPEST = 16;

    /** An expression's type, from 1, picks one of these over tags; from 4, the same over further expressions. */
    private static final List<String> OPERATORS = List.of("any", "all", "none");

    private final Tags tags;

    public TagQueries(Tags tags) {
        this.tags = tags;
    }

    /** Of a {@code GameplayTagRequirements}. */
    public Keys requirements(Properties requirements) {
        List<Object> all = new ArrayList<>(tags.container(requirements, "RequireTags"));
        List<String> none = tags.container(requirements, "IgnoreTags");
        Keys query = query(requirements.struct("TagQuery"));
        if (all.isEmpty() && none.isEmpty()) {
            return query;
        }
        if (!query.isEmpty()) {
            all.add(query);
        }
        return new Keys().putSome("all", all).putSome("none", none);
    }

    /** Of a {@code GameplayTagQuery}: bytes that give a version, whether there is an expression, and that. */
    public Keys query(Properties query) {
        List<Integer> tokens = query.list("QueryTokenStream", Integer.class);
        if (tokens.isEmpty()) {
            return new Keys();
        }
        Iterator<Integer> stream = tokens.iterator();
        if (next(stream) != 0 || next(stream) != 1) {
            throw unknownForm();
        }
        Keys expression = expression(stream, testedBy(query), 0);
        if (stream.hasNext()) {
            throw unknownForm();
        }
        return expression;
    }

    public List<String> testedBy(Properties query) {
        return query.list("TagDictionary", Properties.class).stream()
                .map(tags::single)
                .toList();
    }

    private static Keys expression(Iterator<Integer> stream, List<String> dictionary, int depth) {
        int type = next(stream) - 1;
        if (type < 0 || type >= 2 * OPERATORS.size() || depth > DEEPEST) {
            throw unknownForm();
        }
        List<Object> items = new ArrayList<>();
        for (int left = next(stream); left > 0; left--) {
            items.add(
                    type < OPERATORS.size()
                            ? tag(next(stream), dictionary)
                            : expression(stream, dictionary, depth + 1));
        }
        return Keys.of(OPERATORS.get(type % OPERATORS.size()), items);
    }

    private static String tag(int index, List<String> dictionary) {
        if (index < 0 || index >= dictionary.size() || dictionary.get(index).isEmpty()) {
            throw unknownForm();
        }
        return dictionary.get(index);
    }

    private static int next(Iterator<Integer> stream) {
        if (!stream.hasNext()) {
            throw unknownForm();
        }
        return stream.next();
    }

    private static Unsure unknownForm() {
        return new Unsure("it has a tag query of a kind that rules lack, such as an exact match");
    }

    /** The queries that ask something, joined by {@code all} or {@code any}. */
    public static Optional<Keys> joined(String operator, Stream<Keys> queries) {
        List<Keys> asking = queries.filter(query -> !query.isEmpty()).toList();
        return asking.size() > 1
                ? Optional.of(Keys.of(operator, asking))
                : asking.stream().findFirst();
    }
}
