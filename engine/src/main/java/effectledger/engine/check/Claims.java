package effectledger.engine.check;

import static java.util.Objects.requireNonNullElse;

import effectledger.engine.Hit;
import effectledger.engine.rehearsal.RuledWrites;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.schemas.Command;
import effectledger.schemas.ReportedChange;
import effectledger.schemas.ReportedWrite;
import effectledger.schemas.Side;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A command's {@code changes} and {@code writes}, by actor and declared attribute. */
final class Claims {
    /** One of the command's writes. */
    record ClaimedWrite(RuledWrites.Place place, Hit.Output write) {}

    /** Its own actor, and then each that an item names. */
    final Set<String> actors = new LinkedHashSet<>();

    final List<ClaimedWrite> writesInOrder = new ArrayList<>();
    final Map<RuledWrites.Place, List<Hit.Output>> writes = new LinkedHashMap<>();
    /** Those of which it gives Base, Current or both. */
    final Set<RuledWrites.Place> changed = new LinkedHashSet<>();

    final Set<RuledWrites.Place> basesGiven = new HashSet<>();

    private boolean writesUndeclared;
    private boolean changesUndeclared;

    Claims(Command command, @Nullable String own, CompiledRulebook book) {
        if (own == null) {
            return;
        }
        actors.add(own);
        new TreeMap<>(command.getAttributes())
                .forEach((name, base) -> add(new ReportedChange(name, base, null, null), own, book));
        requireNonNullElse(command.getChanges(), List.<ReportedChange>of()).forEach(change -> add(change, own, book));
        requireNonNullElse(command.getWrites(), List.<ReportedWrite>of()).forEach(write -> add(write, own, book));
    }

    boolean writesUndeclared() {
        return writesUndeclared;
    }

    boolean changesUndeclared() {
        return changesUndeclared;
    }

    private void add(ReportedChange change, String own, CompiledRulebook book) {
        RuledWrites.Place place = place(requireNonNullElse(change.getActor(), own), change.getAttribute(), book);
        changesUndeclared |= place == null;
        if (place != null) {
            changed.add(place);
            if (change.getBase() != null) {
                basesGiven.add(place);
            }
        }
    }

    private void add(ReportedWrite claimed, String own, CompiledRulebook book) {
        RuledWrites.Place place = place(requireNonNullElse(claimed.getActor(), own), claimed.getAttribute(), book);
        writesUndeclared |= place == null;
        if (place != null) {
            Side side = place.actor().equals(own) ? Side.target : Side.source;
            Hit.Output write = new Hit.Output(side, place.attribute().name, claimed.getOp(), claimed.getMagnitude());
            writesInOrder.add(new ClaimedWrite(place, write));
            writes.computeIfAbsent(place, absent -> new ArrayList<>()).add(write);
        }
    }

    private RuledWrites.@Nullable Place place(String actor, String name, CompiledRulebook book) {
        actors.add(actor);
        Attribute attribute = book.attributes.find(name);
        return attribute == null ? null : new RuledWrites.Place(actor, attribute);
    }
}
