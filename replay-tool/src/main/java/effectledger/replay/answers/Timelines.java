package effectledger.replay.answers;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import effectledger.engine.Plugins;
import effectledger.replay.Fight;
import effectledger.replay.timeline.Timeline;
import effectledger.replay.timeline.TimelineIndex;
import effectledger.replay.timeline.Window;
import effectledger.replay.whatif.Change;
import effectledger.replay.whatif.WhatIf;
import effectledger.schemas.Rules;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers for the viewer's charts. It keeps the indexes of recent fights, so a zoom reads no event twice. */
public final class Timelines {
    private static final long MAX_BYTES =
            Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 4);

    private record Source(String match, String edition) {
        static Source of(Fight fight) {
            return new Source(fight.match(), fight.edition());
        }
    }

    /** A changed fight is run whole, so its index is good only while the record ends where it did. */
    private record Run(Source source, long lastSeq, Change change, boolean changed) {}

    private final Cache<Object, TimelineIndex> indexes = Caffeine.newBuilder()
            .maximumWeight(MAX_BYTES)
            .weigher((Object key, TimelineIndex index) -> (int) Math.min(MAX_BYTES, index.weightBytes()))
            .expireAfterAccess(Duration.ofMinutes(15))
            .build();

    private final Supplier<Plugins> plugins;

    public Timelines(Supplier<Plugins> plugins) {
        this.plugins = plugins;
    }

    /** The timeline of the record or, given commands to go without or other rules, of what would have happened. */
    public Timeline ask(Fight fight, Parameters parameters, @Nullable Rules other) {
        Window window = window(parameters);
        if (other == null && parameters.all("without").isEmpty()) {
            return recorded(fight, parameters.count("budget", Long.MAX_VALUE)).window(window);
        }
        WhatIf.Drawn runs = bothRuns(fight, Answers.change(parameters, other));
        Timeline changed = runs.changed().window(window);
        return changed.beside(
                runs.unchanged().window(window.orElseThoseOf(changed)).lines());
    }

    private TimelineIndex recorded(Fight fight, long mostEvents) {
        Source source = Source.of(fight);
        TimelineIndex index = indexes.get(source, key -> new TimelineIndex());
        try {
            return index.extend(fight, mostEvents);
        } finally {
            // An entry is weighed when it is put, and this one has grown, even if its budget cut that short.
            indexes.put(source, index);
        }
    }

    private WhatIf.Drawn bothRuns(Fight fight, Change change) {
        Source source = Source.of(fight);
        Run unchangedKey = new Run(source, fight.lastSeq(), change, false);
        Run changedKey = new Run(source, fight.lastSeq(), change, true);
        TimelineIndex unchanged = indexes.getIfPresent(unchangedKey);
        TimelineIndex changed = indexes.getIfPresent(changedKey);
        if (unchanged != null && changed != null) {
            return new WhatIf.Drawn(unchanged, changed);
        }
        // Not computed under the cache's lock: a caller who waited there would be beyond the reach of its budget.
        WhatIf.Drawn runs = WhatIf.timelines(fight, plugins.get(), change);
        indexes.put(unchangedKey, runs.unchanged());
        indexes.put(changedKey, runs.changed());
        return runs;
    }

    private static Window window(Parameters parameters) {
        return new Window(
                parameters.micros("from"),
                parameters.micros("to"),
                parameters.all("actor"),
                parameters.all("attribute"),
                (int) Math.min(parameters.count("pixels", 1000), Integer.MAX_VALUE),
                parameters.count("skip-lanes", 0));
    }
}
