package effectledger.formats.rules.declared;

import effectledger.formats.source.YamlNode;
import effectledger.formats.source.YamlNode.Entry;
import effectledger.formats.source.YamlNode.Mapping;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** How an entry in a file of additions changes the declaration of the same name. */
enum Amendment {
    /** For what makes sense only as a whole, such as an execution's steps and outputs. */
    WHOLE,
    BY_KEY;

    /** A name with nothing under it changes nothing: its lines have only been commented out. */
    YamlNode of(YamlNode declared, YamlNode added) {
        if (added.isNull()) {
            return declared;
        }
        if (this == WHOLE || !(declared instanceof Mapping before) || !(added instanceof Mapping after)) {
            return added;
        }
        Set<String> replaced = new HashSet<>();
        after.entries().forEach(entry -> replaced.add(folded(entry)));
        Stream<Entry> kept = before.entries().stream().filter(entry -> !replaced.contains(folded(entry)));
        return new Mapping(
                after.place(), Stream.concat(kept, after.entries().stream()).toList());
    }

    private static String folded(Entry entry) {
        return DeclaredNames.fold(entry.key().strip());
    }
}
