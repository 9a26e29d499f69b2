package effectledger.engine.rules;

import effectledger.schemas.Condition;
import effectledger.schemas.Query;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Questions to a list of tags. Letter case is ignored, and having {@code A.B.C} is having {@code A.B}. */
public final class Tags {
    private Tags() {}

    /** Whether holding {@code held} is having {@code tag}. */
    public static boolean implies(String held, String tag) {
        return held.regionMatches(true, 0, tag, 0, tag.length())
                && (held.length() == tag.length() || held.charAt(tag.length()) == '.');
    }

    public static boolean has(List<String> tags, String tag) {
        for (int i = 0; i < tags.size(); i++) {
            if (implies(tags.get(i), tag)) {
                return true;
            }
        }
        return false;
    }

    /** For a query that demands something: an absent one is met. */
    public static boolean meet(@Nullable Query query, List<String> tags) {
        return query == null || match(query, tags);
    }

    /** For a query that singles something out: an absent one matches nothing. */
    public static boolean match(@Nullable Query query, List<String> tags) {
        return query != null
                && (query.getTag() == null || has(tags, query.getTag()))
                && !anyIs(false, query.getAll(), tags)
                && (query.getAny().isEmpty() || anyIs(true, query.getAny(), tags))
                && !anyIs(true, query.getNone(), tags);
    }

    /** Whether a query could have that outcome, were there more tags than these. In doubt, it could. */
    public static boolean mayGive(boolean outcome, Query query, List<String> tags) {
        if (outcome) {
            return query.getAll().stream().allMatch(part -> mayGive(true, part, tags))
                    && (query.getAny().isEmpty() || query.getAny().stream().anyMatch(part -> mayGive(true, part, tags)))
                    && query.getNone().stream().allMatch(part -> mayGive(false, part, tags));
        }
        return (query.getTag() != null && !has(tags, query.getTag()))
                || query.getAll().stream().anyMatch(part -> mayGive(false, part, tags))
                || (!query.getAny().isEmpty() && query.getAny().stream().allMatch(part -> mayGive(false, part, tags)))
                || query.getNone().stream().anyMatch(part -> mayGive(true, part, tags));
    }

    public static boolean meet(@Nullable Condition when, List<String> sourceTags, List<String> targetTags) {
        return when == null || (meet(when.getSource(), sourceTags) && meet(when.getTarget(), targetTags));
    }

    /** The tags of both, each once. The first list must already hold each of its own once. */
    public static List<String> union(List<String> first, List<String> second) {
        if (second.isEmpty()) {
            return first;
        }
        if (second.size() == 1 && (first.isEmpty() || first.equals(second))) {
            return second;
        }
        Set<String> all = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        all.addAll(first);
        all.addAll(second);
        return List.copyOf(all);
    }

    private static boolean anyIs(boolean outcome, List<Query> queries, List<String> tags) {
        for (int i = 0; i < queries.size(); i++) {
            if (match(queries.get(i), tags) == outcome) {
                return true;
            }
        }
        return false;
    }
}
