package effectledger.formats.unreal;

import effectledger.formats.source.Place;
import effectledger.formats.source.YamlNode.Entry;
import effectledger.formats.source.YamlNode.Mapping;
import effectledger.formats.source.YamlNode.Scalar;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One attribute of a table, with its numbers as decimal text. */
public record AttributeRow(
        Place place,
        @Nullable String set,
        String name,
        String base,
        @Nullable String min,
        @Nullable String max) {
    /** Whether someone changed the bounds from Unreal's defaults, 0 and 1, to a real range. */
    public boolean hasOwnBounds() {
        float least = min == null ? 0 : Float.parseFloat(min);
        float most = max == null ? 1 : Float.parseFloat(max);
        return least != 0 || (most != 1 && most != 0);
    }

    /** The keys that would say the same under {@code attributes:} in a rules file. */
    public Mapping asKeys(boolean withBounds) {
        List<Entry> keys = new ArrayList<>();
        add(keys, "base", base);
        add(keys, "set", set);
        if (withBounds) {
            add(keys, "min", min);
            add(keys, "max", max);
        }
        return new Mapping(place, keys);
    }

    private void add(List<Entry> keys, String key, @Nullable String text) {
        if (text != null) {
            keys.add(new Entry(place, key, new Scalar(place, text, false)));
        }
    }
}
