package effectledger.archive.archiving;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.archive.Archive;
import effectledger.archive.manifest.ManifestEntries;
import effectledger.engine.Sequencer;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.projections.history.History;
import effectledger.replay.DamagedFight;
import effectledger.replay.Fight;
import effectledger.schemas.ArchivedFile;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.HistoryHead;
import effectledger.schemas.ManifestEntry;
import effectledger.schemas.MatchSummary;
import effectledger.schemas.OrderState;
import effectledger.schemas.Rules;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts one match of history into the store, and words its entry. It runs no rule and no plug-in. Thread-safe. */
record MatchUpload(History history, RulesTopic rules, Archive archive) {
    /** Each entry lists all of its match's files, so the parts of a match that stays open are merged now and then. */
    private static final int MOST_PARTS = 16;

    /**
     * An ended match becomes one file, and an open one gets a part, as far as its last whole command.
     *
     * @throws DamagedFight if its chain is broken
     */
    ManifestEntry of(HistoryHead head) {
        MatchSummary summary = requireNonNull(head.getShown());
        ArchivedMatch before = head.getArchived();
        Fight fight = new HistoryFight(history, summary, () -> rulesOf(summary));
        List<ArchivedFile> files = new ArrayList<>(
                before == null || summary.getEnded() ? List.of() : kept(before.getFiles(), summary.getSeq()));
        files.add(archive.upload(
                fight, files.isEmpty() ? 1 : files.get(files.size() - 1).getLastSeq() + 1));
        // After a rebuild, only the earlier entry knows how the match began.
        OrderState earlier = before == null ? null : before.getOrder();
        String nonce = earlier == null ? head.getNonce() : earlier.getNonce();
        long arrivedAt = before == null
                ? requireNonNullElse(head.getArrivedAt(), summary.getStartedAt())
                : before.getArrivedAt();
        return ManifestEntries.archived(
                ArchivedMatch.newBuilder()
                        .setMatch(summary.getMatch())
                        .setFiles(files)
                        .setLastSeq(summary.getSeq())
                        .setLastHash(summary.getHash())
                        .setCommandSeq(summary.getCommandSeq())
                        .setEnded(summary.getEnded())
                        .setStartedAt(summary.getStartedAt())
                        .setArrivedAt(arrivedAt)
                        .setEndedAt(lastArrival(head))
                        .setRulesHash(summary.getTerms().getRulesHash())
                        .setOrder(orderOf(fight, nonce, summary.getEnded()))
                        .build(),
                before);
    }

    /**
     * Release 0.1.0 kept no arrival times, and history's guess rests on the game's own {@code startedAt}. Deletion counts from
     * this time, so it takes the one that cannot be too early.
     */
    static long lastArrival(HistoryHead head) {
        Long known = head.getArrivedAt() == null ? null : head.getLastArrivedAt();
        return requireNonNullElse(known, System.currentTimeMillis());
    }

    /** The parts that stay. At the limit, the new one takes in the last, and each before it that is no longer than they are. */
    static List<ArchivedFile> kept(List<ArchivedFile> files, long lastSeq) {
        if (files.size() < MOST_PARTS) {
            return files;
        }
        int count = files.size() - 1;
        while (count > 0
                && events(files.get(count - 1))
                        <= lastSeq - files.get(count - 1).getLastSeq()) {
            count--;
        }
        return files.subList(0, count);
    }

    private static long events(ArchivedFile file) {
        return file.getLastSeq() - file.getFirstSeq() + 1;
    }

    /** An ended match's seal. An open one's order is worked out again from its events, so its start is enough. */
    private static OrderState orderOf(Fight fight, @Nullable String nonce, boolean ended) {
        try (Stream<Event> events = fight.events(1)) {
            Iterator<Command> commands =
                    events.map(Event::getCommand).filter(Objects::nonNull).iterator();
            Command start = commands.next();
            Sequencer order =
                    Sequencer.before(Command.newBuilder(start).setNonce(nonce).build());
            order.replay(start);
            if (ended) {
                commands.forEachRemaining(order::replay);
                order.sealInPlace();
            }
            return order.state();
        }
    }

    private Rules rulesOf(MatchSummary match) {
        String hash = match.getTerms().getRulesHash();
        return rules.pinned(hash)
                .orElseThrow(() ->
                        new DamagedFight("The rules " + hash + ", which the match ran under, are no longer in Kafka."));
    }
}
