package effectledger.formats.source;

import static effectledger.formats.source.Wording.quote;

import effectledger.engine.Limits;
import effectledger.formats.source.YamlNode.Entry;
import effectledger.formats.source.YamlNode.Mapping;
import effectledger.formats.source.YamlNode.Scalar;
import effectledger.formats.source.YamlNode.Sequence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;

/** Builds trees from the parser's events, and stops as soon as one is too deep or would expand too far. */
final class YamlTree {
    private static final int MAX_VALUES = 4_000_000;
    private static final int MAX_SHARED_TEXTS = 1 << 16;

    /** What an alias brings in: a node, how much it holds and how deep it goes. */
    private record Anchored(YamlNode node, long weight, int height) {}

    private final Iterator<Event> events;
    private final Consumer<Problem> repeatedKeys;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private final Map<String, String> sharedTexts = new HashMap<>();
    private final Yaml.SectionLimit limit;
    private String section = "";
    private Place place;
    private long weight;
    private long aliasedWeight;
    private int deepest;
    private int values;

    YamlTree(String file, Iterator<Event> events, Consumer<Problem> repeatedKeys, Yaml.SectionLimit limit) {
        this.limit = limit;
        this.place = Place.of(file);
        this.events = events;
        this.repeatedKeys = repeatedKeys;
    }

    List<YamlNode> documents() {
        List<YamlNode> documents = new ArrayList<>();
        while (events.hasNext()) {
            if (events.next() instanceof NodeEvent root) {
                documents.add(node(root, 0));
                anchors.clear();
            }
        }
        documents.removeIf(YamlNode::isNull);
        return documents;
    }

    private YamlNode node(NodeEvent event, int depth) {
        moveTo(event);
        if (event instanceof AliasEvent alias) {
            return aliased(alias.getAlias().getValue(), depth);
        }
        if (++values > MAX_VALUES) {
            throw new BadInput(place, "the file has more keys and values than the limit of " + MAX_VALUES + ".");
        }
        long weightBefore = weight;
        int deepestBefore = deepest;
        deepest = depth;
        weight += Yaml.VALUE_WEIGHT;
        YamlNode node = event instanceof ScalarEvent scalar ? scalar(scalar) : collection(event, depth + 1);
        event.getAnchor()
                .ifPresent(name ->
                        anchors.put(name.getValue(), new Anchored(node, weight - weightBefore, deepest - depth)));
        deepest = Math.max(deepest, deepestBefore);
        return node;
    }

    private Scalar scalar(ScalarEvent event) {
        event.getTag().ifPresent(this::refuseTag);
        weight += event.getValue().length();
        return new Scalar(
                place,
                shared(event.getValue()),
                event.isPlain() && event.getTag().isEmpty());
    }

    private YamlNode collection(NodeEvent start, int depth) {
        ((CollectionStartEvent) start).getTag().ifPresent(this::refuseTag);
        reach(depth);
        return start.getEventId() == Event.ID.SequenceStart ? sequence(depth) : mapping(depth);
    }

    private Sequence sequence(int depth) {
        Place start = place;
        List<YamlNode> items = new ArrayList<>();
        while (events.next() instanceof NodeEvent item) {
            items.add(node(item, depth));
        }
        return new Sequence(start, List.copyOf(items));
    }

    private Mapping mapping(int depth) {
        Place start = place;
        Map<String, Entry> entries = new LinkedHashMap<>();
        while (events.next() instanceof NodeEvent next) {
            if (!(node(next, depth) instanceof Scalar key)) {
                throw new BadInput(place, "a key must be text, not a list or a map. Check the brackets.");
            }
            if (depth == 1) {
                section = key.text();
            } else if (depth == 2) {
                limit.check(section, entries.size() + 1, key.place());
            }
            Entry entry = new Entry(key.place(), key.text(), node((NodeEvent) events.next(), depth));
            Entry first = entries.putIfAbsent(key.text(), entry);
            if (first != null) {
                repeatedKeys.accept(new Problem(
                        key.place(),
                        "the key " + quote(key.text()) + " is repeated; it is also on line "
                                + first.place().line() + ". Keep one."));
            }
        }
        Entry merge = entries.remove("<<");
        if (merge != null) {
            merge(merge.value(), entries);
        }
        return new Mapping(start, List.copyOf(entries.values()));
    }

    private static void merge(YamlNode source, Map<String, Entry> entries) {
        if (source instanceof Mapping mapping) {
            mapping.entries().forEach(entry -> entries.putIfAbsent(entry.key(), entry));
        } else if (source instanceof Sequence several) {
            several.items().forEach(item -> merge(item, entries));
        } else {
            throw new BadInput(source.place(), "<< needs a map to merge, not " + source.describe() + ".");
        }
    }

    private YamlNode aliased(String name, int depth) {
        Anchored anchored = anchors.get(name);
        if (anchored == null) {
            throw new BadInput(
                    place,
                    "the alias " + quote("*" + name) + " has no finished anchor before it."
                            + " If it is text, put it in quotes.");
        }
        reach(depth + anchored.height());
        weight += anchored.weight();
        aliasedWeight += anchored.weight();
        if (aliasedWeight > Yaml.MAX_BYTES) {
            throw new BadInput(place, "aliases expand this file past the limit of 16 MiB. Use fewer of them.");
        }
        return anchored.node();
    }

    private void reach(int depth) {
        if (depth > Limits.NESTING) {
            throw new BadInput(place, "lists and maps are nested deeper than the limit of " + Limits.NESTING + ".");
        }
        deepest = Math.max(deepest, depth);
    }

    /** YAML would drop the start of an unquoted formula such as {@code !isSelf && x} as a tag. */
    private void refuseTag(String tag) {
        if (!tag.startsWith("tag:yaml.org,2002:")) {
            throw new BadInput(place, "YAML takes " + quote(tag) + " for a type tag. Put the value in quotes.");
        }
    }

    private void moveTo(Event event) {
        int line = event.getStartMark().map(Mark::getLine).orElse(-1) + 1;
        if (line != place.line()) {
            place = new Place(place.file(), line);
        }
    }

    /** Keys and names recur thousands of times; one copy of each halves a large tree. */
    private String shared(String text) {
        if (sharedTexts.size() == MAX_SHARED_TEXTS) {
            sharedTexts.clear();
        }
        return sharedTexts.computeIfAbsent(text, same -> same);
    }
}
