package effectledger.replay.whatif;

import effectledger.engine.Actor;
import effectledger.engine.Conventions;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Command;
import effectledger.schemas.Driver;
import effectledger.schemas.Event;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Decides which observations a what-if adopts. Adopting what effects decide would erase the difference that it looks
 * for. But a combat log gives a unit's first health and its maxima as observations too, and those are inputs: no effect
 * has touched the attribute, and the two sides agree on it, so there is nothing to erase.
 */
final class AdoptedObservations {
    private static final int MOST_NOTES = 10;

    private final Set<String> recordedDead = new HashSet<>();
    private final WhatIfRun before;
    private final WhatIfRun after;
    private long ignored;

    AdoptedObservations(WhatIfRun before, WhatIfRun after) {
        this.before = before;
        this.after = after;
    }

    /** The command as both sides run it. */
    Command filter(Command command) {
        if (!command.getAdopt() || isInput(command)) {
            return command;
        }
        ignored++;
        Command plain = new Command();
        command.getSchema().getFields().forEach(field -> plain.put(field.pos(), command.get(field.pos())));
        plain.setAdopt(false);
        plain.setBase(null);
        return plain;
    }

    long ignored() {
        return ignored;
    }

    void noteRecorded(Event event) {
        if (Conventions.isDeath(event) && event.getActor() != null) {
            recordedDead.add(event.getActor());
        }
    }

    /** Who lives or dies only because observations were adopted. Comparing the two sides cannot show that. */
    List<String> livesChanged() {
        if (ignored == 0) {
            return List.of();
        }
        List<String> all = Stream.concat(recordedDead.stream(), before.deaths.keySet().stream())
                .filter(actor -> recordedDead.contains(actor) != before.deaths.containsKey(actor))
                .sorted()
                .map(actor -> recordedDead.contains(actor)
                        ? actor + " dies in the record, but lives once observations are not adopted."
                        : actor + " lives in the record, but dies once observations are not adopted.")
                .toList();
        Stream<String> rest = all.size() > MOST_NOTES
                ? Stream.of("And " + (all.size() - MOST_NOTES) + " more live or die otherwise than in the record.")
                : Stream.empty();
        return Stream.concat(all.stream().limit(MOST_NOTES), rest).toList();
    }

    private boolean isInput(Command observe) {
        String actor = observe.getActor();
        String attribute = observe.getAttribute();
        Long tMicros = observe.getTMicros();
        boolean timersMayRunFirst = before.state.terms().getTimers() == Driver.ledger
                && tMicros != null
                && tMicros > before.state.clockMicros();
        return actor != null
                && attribute != null
                && !timersMayRunFirst
                && !before.decided(actor, attribute)
                && !after.decided(actor, attribute)
                && value(before, actor, attribute).equals(value(after, actor, attribute));
    }

    private static Optional<AttributeValue> value(WhatIfRun side, String id, String attribute) {
        return Optional.ofNullable(side.state.actor(id)).map(Actor::attributes).stream()
                .flatMap(List::stream)
                .filter(value -> value.getAttribute().equalsIgnoreCase(attribute))
                .findFirst();
    }
}
