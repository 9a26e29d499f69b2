package effectledger.replay.balance;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import effectledger.engine.Rulebook;
import effectledger.formats.source.Wording;
import effectledger.replay.BadQuestion;
import effectledger.replay.Fight;
import effectledger.replay.balance.Comparison.Group;
import effectledger.replay.measure.RequiredFields;
import effectledger.replay.report.Blanks;
import effectledger.replay.state.Events;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Flow;
import effectledger.schemas.Terms;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sums up fights one at a time, in groups. It holds no fight. */
public final class ComparisonTally {
    private static final String RULES_VERSION = "rules-version";
    private static final Set<String> WORDS_FOR_RULES = Set.of(RULES_VERSION, "rules_version", "rules", "version");
    private static final String META = "meta.";
    private static final int SHORT_HASH = 12;
    private static final int MOST_KEYS_NAMED = 20;

    private final @Nullable String by;
    private final @Nullable String metaKey;
    private final Map<@Nullable String, Group> groups =
            new TreeMap<>(Comparator.nullsLast(Comparator.<String>naturalOrder()));
    private final Set<String> keysSeen = new TreeSet<>();
    private Group total = Group.EMPTY;

    /** Groups by {@code rules-version}, by a key of {@code meta} with or without {@code meta.} before it, or not at all. */
    public ComparisonTally(@Nullable String by) {
        boolean byRules = by != null && WORDS_FOR_RULES.contains(by);
        metaKey = (by == null || byRules) ? null : by.substring(by.startsWith(META) ? META.length() : 0);
        this.by = byRules ? RULES_VERSION : metaKey;
    }

    public ComparisonTally add(Fight fight) {
        BalanceTally balance = new BalanceTally();
        Blanks blanks = new Blanks();
        Map<String, String> meta = new HashMap<>();
        boolean healthShown = false;
        boolean ended = false;
        long findings = 0;
        try (Stream<Event> events = fight.events(1)) {
            for (Iterator<Event> each = events.iterator(); each.hasNext(); ) {
                Event event = each.next();
                balance.follow(event);
                blanks.follow(event);
                healthShown = healthShown || blanks.showHealth(event.getChanges());
                findings += event.getType() == EventType.Finding ? 1 : 0;
                ended = ended || event.getType() == EventType.MatchEnded;
                if (event.getType() == EventType.MatchStarted || event.getType() == EventType.MatchEnded) {
                    meta.putAll(RequiredFields.command(event).getMeta());
                }
            }
        }
        Balance sums = balance.result();
        boolean withHits = !sums.effects().isEmpty() || blanks.wouldShow(Flow.drains, fight.rules(), healthShown);
        Terms terms = Events.terms(fight);
        String value = metaKey == null ? rulesLabel(terms) : meta.get(metaKey);
        Group match = new Group(value, 1, withHits ? 1 : 0, ended ? 0 : 1, hasRules(terms) ? 1 : 0, findings, sums);
        total = total.plus(match);
        groups.merge(value, match, Group::plus);
        meta.keySet().stream()
                .takeWhile(key -> keysSeen.size() < MOST_KEYS_NAMED)
                .forEach(keysSeen::add);
        return this;
    }

    /**
     * The fights so far.
     *
     * @throws BadQuestion if none has the key
     */
    public Comparison result() {
        if (metaKey != null && groups.keySet().stream().allMatch(Objects::isNull)) {
            throw new BadQuestion("No match has %s in the meta of its start or end. Group by one of: %s."
                    .formatted(
                            Wording.quote(metaKey),
                            Stream.concat(
                                            Stream.of(RULES_VERSION),
                                            keysSeen.stream().map(Wording::shorten))
                                    .collect(joining(", "))));
        }
        return new Comparison(by, total, by == null ? List.of() : List.copyOf(groups.values()));
    }

    private static boolean hasRules(Terms terms) {
        return !Rulebook.isEmpty(terms.getRulesHash());
    }

    /** Rules with no version are told apart by their hash. */
    private static String rulesLabel(Terms terms) {
        return !hasRules(terms)
                ? "no rules"
                : terms.getRulesName() + " "
                        + requireNonNullElse(
                                terms.getRulesVersion(), terms.getRulesHash().substring(0, SHORT_HASH));
    }
}
