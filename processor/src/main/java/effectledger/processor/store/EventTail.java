package effectledger.processor.store;

import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.upgrade.FeatureLevel;
import effectledger.schemas.Event;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import org.apache.kafka.common.utils.Utils;

/**
 * A task's newest events, in pages of its store: all that its matches have folded since they were last saved. Writing
 * these in each transaction takes one store entry for a hundred commands, where saving their actors would take hundreds.
 */
public final class EventTail {
    /** Before compression. Half of a producer's batch, so that a page needs no buffer of its own. */
    private static final int PAGE_BYTES = 64 << 10;

    private final Store store;
    private final TopicCodec<Event> codec;
    private final Supplier<FeatureLevel> level;
    private TailPage unwritten;
    private long firstPage;
    private long nextPage;

    public EventTail(Store store, TopicCodec<Event> codec, Supplier<FeatureLevel> level) {
        this.store = store;
        this.codec = codec;
        this.level = level;
        unwritten = new TailPage(level.get());
        PositionRange pages = PositionRange.in(store, StoreKeys.TAIL);
        firstPage = pages.first();
        nextPage = pages.end();
    }

    public long firstPage() {
        return firstPage;
    }

    /** The page that is being filled. */
    public long nextPage() {
        return nextPage;
    }

    /** Takes an event, with its value on the topic. */
    public void add(Event event, byte[] value) {
        if (unwritten.sizeBytes() + value.length > PAGE_BYTES) {
            writePage();
        }
        unwritten.add(event, value);
    }

    /** Hands over each event from a page on, with its page. It must be {@linkplain TailPage#relinked relinked}. */
    public void readFrom(long page, ObjLongConsumer<Event> reader) {
        store.scan(StoreKeys.TAIL.and(page), StoreKeys.TAIL.end())
                .forEachOrdered(entry ->
                        read(TailPage.eventsIn(entry.value()), entry.parts().number(), reader));
        read(unwritten.events(), nextPage, reader);
    }

    /** Writes what is only in memory, and deletes the pages before one. */
    public void keepFrom(long page) {
        writePage();
        for (; firstPage < page; firstPage++) {
            store.delete(StoreKeys.TAIL.and(firstPage));
        }
    }

    public void clear() {
        forgetUnwritten();
        keepFrom(nextPage);
    }

    private void read(List<ByteBuffer> events, long page, ObjLongConsumer<Event> reader) {
        events.forEach(bytes -> reader.accept(codec.readOwn(Utils.toArray(bytes)), page));
    }

    private void writePage() {
        if (!unwritten.events().isEmpty()) {
            store.put(StoreKeys.TAIL.and(nextPage++), unwritten.stored());
            forgetUnwritten();
        }
    }

    private void forgetUnwritten() {
        unwritten = new TailPage(level.get());
    }
}
