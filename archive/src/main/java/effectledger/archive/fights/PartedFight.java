package effectledger.archive.fights;

import effectledger.replay.Fight;
import effectledger.replay.file.Cursors;
import effectledger.replay.file.FightFile;
import effectledger.schemas.ArchivedFile;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.Event;
import effectledger.schemas.FightSignature;
import effectledger.schemas.Rules;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A match in one file or several, each of which is opened only when a question reaches it. */
final class PartedFight implements Fight {
    private final ArchivedMatch match;
    private final List<ArchivedFile> files;
    private final Function<ArchivedFile, FightFile> opener;

    PartedFight(ArchivedMatch match, Function<ArchivedFile, FightFile> opener) {
        if (match.getFiles().isEmpty()) {
            throw new IllegalArgumentException("The match " + match.getMatch() + " has no files.");
        }
        this.match = match;
        this.files = match.getFiles();
        this.opener = opener;
    }

    @Override
    public String match() {
        return match.getMatch();
    }

    @Override
    public Rules rules() {
        return part(files.size() - 1).rules();
    }

    @Override
    public long lastSeq() {
        return files.get(files.size() - 1).getLastSeq();
    }

    @Override
    public Optional<Checkpoint> checkpointBeforeSeq(long seq) {
        return newest(partOf(seq), part -> part.checkpointBeforeSeq(seq));
    }

    @Override
    public Optional<Checkpoint> checkpointBeforeTime(long tMicros) {
        // A part with no checkpoint at all misleads this search only towards an earlier one, which is as true.
        int early = 0;
        for (int late = files.size(); late - early > 1; ) {
            int middle = (early + late) >>> 1;
            if (part(middle).checkpointBeforeTime(tMicros).isPresent()) {
                early = middle;
            } else {
                late = middle;
            }
        }
        return newest(early, part -> part.checkpointBeforeTime(tMicros));
    }

    @Override
    public Stream<Event> events(long fromSeq) {
        PartCursor cursor = new PartCursor(fromSeq);
        return Cursors.stream(cursor).onClose(cursor::close);
    }

    @Override
    public @Nullable FightSignature signature() {
        return part(files.size() - 1).signature();
    }

    private Optional<Checkpoint> newest(int from, Function<FightFile, Optional<Checkpoint>> question) {
        Optional<Checkpoint> found = Optional.empty();
        for (int part = from; part >= 0 && found.isEmpty(); part--) {
            found = question.apply(part(part));
        }
        return found;
    }

    /** The first part that reaches an event, or else the last. */
    private int partOf(long seq) {
        int part = 0;
        while (part < files.size() - 1 && files.get(part).getLastSeq() < seq) {
            part++;
        }
        return part;
    }

    private FightFile part(int position) {
        return opener.apply(files.get(position));
    }

    /** Not {@code flatMap}, whose iterator reads a whole part ahead. */
    private final class PartCursor implements Supplier<@Nullable Event> {
        private final long fromSeq;
        private int nextPart;
        private Stream<Event> stream = Stream.empty();
        private Iterator<Event> events = Collections.emptyIterator();

        PartCursor(long fromSeq) {
            this.fromSeq = fromSeq;
            this.nextPart = partOf(fromSeq);
        }

        @Override
        public @Nullable Event get() {
            while (!events.hasNext() && nextPart < files.size()) {
                close();
                stream = part(nextPart++).events(fromSeq);
                events = stream.iterator();
            }
            return events.hasNext() ? events.next() : null;
        }

        void close() {
            stream.close();
        }
    }
}
