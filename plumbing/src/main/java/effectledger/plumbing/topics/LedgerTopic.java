package effectledger.plumbing.topics;

import effectledger.plumbing.settings.Settings;
import effectledger.schemas.kafka.Topics;
import java.util.ArrayList;
import java.util.List;

/** A topic that has the ledger's partitions. Only {@code rules} has not. */
public record LedgerTopic(String name, TopicKind kind) {
    /** Those that others read or write. */
    static List<LedgerTopic> publicOnes(Settings settings, List<? extends DerivedTopic> derived) {
        Topics topics = settings.topics();
        List<LedgerTopic> all = new ArrayList<>();
        all.add(new LedgerTopic(topics.commands(), TopicKind.INBOX));
        all.add(new LedgerTopic(topics.events(), TopicKind.FOR_EVER));
        derived.forEach(topic -> all.add(new LedgerTopic(topic.name(topics), topic.kind())));
        all.add(new LedgerTopic(topics.rejects(), TopicKind.FOR_EVER));
        all.add(new LedgerTopic(topics.results(), TopicKind.FOR_EVER));
        all.add(new LedgerTopic(topics.players(), TopicKind.COMPACTED));
        return all;
    }

    /** Those, and the applications' own. */
    public static List<LedgerTopic> all(Settings settings, List<? extends DerivedTopic> derived) {
        List<LedgerTopic> all = publicOnes(settings, derived);
        for (String application : settings.applicationIds()) {
            all.add(new LedgerTopic(TopicSetup.changelogOf(application), TopicKind.COMPACTED));
        }
        all.add(new LedgerTopic(TopicSetup.byPlayer(settings), TopicKind.FOR_EVER));
        return all;
    }
}
