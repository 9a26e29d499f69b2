package effectledger.engine.rules;

import java.util.List;

/** The tags that a modifier must have been applied with, to count in a read. */
public record TagFilter(List<String> source, List<String> target) {
    public boolean admits(List<String> sourceTags, List<String> targetTags) {
        return source.stream().allMatch(tag -> Tags.has(sourceTags, tag))
                && target.stream().allMatch(tag -> Tags.has(targetTags, tag));
    }

    String spelling() {
        return ((source.isEmpty() ? "" : "sourceFilter " + source)
                        + (target.isEmpty() ? "" : " targetFilter " + target))
                .strip();
    }
}
