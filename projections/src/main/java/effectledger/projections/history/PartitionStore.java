package effectledger.projections.history;

import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.store.Store;
import effectledger.projections.history.blocks.Tail;
import effectledger.schemas.Event;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/** The ways into one partition's store. Its writer has one set, and its readers another. */
record PartitionStore(
        Store store,
        EventBlocks blocks,
        MatchIndexes indexes,
        ArchiveQueues queues,
        MatchRemoval removal,
        MatchEvents events) {

    static PartitionStore of(
            Store store, ConcurrentMap<String, Tail> tails, TopicCodec<Event> codec, @Nullable MatchArchive archive) {
        EventBlocks blocks = new EventBlocks(store, codec, tails);
        MatchIndexes indexes = new MatchIndexes(store, blocks);
        ArchiveQueues queues = new ArchiveQueues(store, blocks);
        MatchRemoval removal = new MatchRemoval(store, blocks, indexes, queues);
        return new PartitionStore(
                store, blocks, indexes, queues, removal, new MatchEvents(store, blocks, removal, archive));
    }
}
