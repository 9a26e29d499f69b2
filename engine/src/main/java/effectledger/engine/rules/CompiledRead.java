package effectledger.engine.rules;

import effectledger.engine.Limits;
import effectledger.schemas.Side;
import effectledger.schemas.Use;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One value of one attribute, as a magnitude or formula asks for it. */
public record CompiledRead(
        Side side,
        Attribute attribute,
        boolean snapshot,
        Use use,
        int channel,
        @Nullable TagFilter filter) {
    /** Stands below every channel: a change to Base reaches all that is read of an attribute. */
    public static final int BASE = -1;

    public CompiledRead(Side side, Attribute attribute, boolean snapshot, Use use, int channel) {
        this(side, attribute, snapshot, use, channel, null);
    }

    /** The last channel whose modifiers the value depends on. */
    public int lastChannel() {
        return switch (use) {
            case base -> BASE;
            case channel -> channel;
            case current, bonus -> Limits.CHANNELS - 1;
        };
    }

    /** Whether tags decide which of the attribute's modifiers count for it. */
    public boolean dependsOnTags() {
        return use != Use.base && (attribute.hasConditionalModifiers() || filter != null);
    }

    /** Whether it is the Current as it is published, whoever reads it. */
    public boolean isPublished() {
        return use == Use.current && !dependsOnTags();
    }

    /** As a formula would spell it. */
    public String spelling() {
        String name = side + "." + attribute.name;
        String value =
                switch (use) {
                    case current -> name;
                    case base, bonus -> use + "(" + name + ")";
                    case channel -> "channel(" + name + ", " + channel + ")";
                };
        String read = snapshot ? "snapshot(" + value + ")" : value;
        return filter == null ? read : read + " with " + filter.spelling();
    }

    /** What tells it from other reads of the same value; null if it has no filter. */
    public @Nullable String filterSpelling() {
        return filter == null ? null : filter.spelling();
    }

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
}
