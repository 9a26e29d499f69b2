package effectledger.engine.recording;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.Conventions;
import effectledger.engine.RefusalReason;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.effects.Refusal;
import effectledger.engine.encoding.StoredSizes;
import effectledger.engine.journal.Journal;
import effectledger.engine.state.FoldedActor;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.NameKind;
import effectledger.schemas.ReportedChange;
import effectledger.schemas.ReportedWrite;
import effectledger.schemas.Write;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A command's first event with what came of it: the values and writes of its own actor, then a {@code Written} for each
 * other actor that it names, then the deaths. Making one may refuse the command; emitting it does not.
 */
final class Results {
    private final MatchInPlay match;
    private final Journal journal;
    private final Names names;
    private final Event lead;
    private final String ownId;
    private final Health health;
    private final Map<String, ActorResult> byActor = new LinkedHashMap<>();
    private final Set<String> strangers = new TreeSet<>();

    private Results(Event lead, MatchInPlay match, Names names) {
        this.match = match;
        this.names = names;
        this.lead = lead;
        journal = match.journal;
        health = new Health(match.state.terms(), names);
        ownId = requireNonNullElse(lead.getActor(), "");
        FoldedActor own = match.state.actor(ownId);
        if (own != null || lead.getType() == EventType.ActorSpawned) {
            byActor.put(ownId, new ActorResult(ownId, own));
        }
    }

    /** All that the command says. The lead is a draft on the command's own actor. */
    static Results of(Command command, Event lead, MatchInPlay match, Names names) {
        Results results = new Results(lead, match, names);
        if (!command.getAttributes().isEmpty()) {
            new TreeMap<>(command.getAttributes())
                    .forEach((attribute, base) -> results.take(new ReportedChange(attribute, base, null, null)));
        }
        listed(command.getChanges()).forEach(results::take);
        listed(command.getWrites()).forEach(results::take);
        if (Conventions.isExecution(lead)) {
            results.byActor.values().forEach(result -> results.addHits(result, command));
        }
        return results;
    }

    /** The changes of a refused command: all those for which there is an actor, and room. */
    static Results keptFrom(Command command, Event refused, MatchInPlay match, Names names) {
        Results results = new Results(refused, match, names);
        listed(command.getChanges()).forEach(results::keep);
        results.strangers.clear();
        return results;
    }

    /** Refuses the command unless there is room for the new attributes, and for so much more on its own actor. */
    Results requireRoom(int moreBytes) {
        int inMatch = 0;
        for (ActorResult result : byActor.values()) {
            int bytes = result.growthBytes() + (result.id.equals(ownId) ? moreBytes : 0);
            if (result.actor != null && bytes > 0) {
                match.sizeLimits.require(result.actor, bytes);
            }
            inMatch += bytes;
        }
        match.sizeLimits.requireInMatch(inMatch);
        return this;
    }

    void emit() {
        List<Event> following = new ArrayList<>();
        List<Event> deaths = new ArrayList<>();
        for (ActorResult result : byActor.values()) {
            Event event = result.id.equals(ownId) ? lead : alongside(EventType.Written, result.id);
            result.putOn(event);
            if (!result.id.equals(ownId)
                    && !(event.getChanges().isEmpty() && event.getWrites().isEmpty())) {
                following.add(event);
            }
            String lost = health.lostBy(result);
            if (lost != null) {
                Event death = alongside(EventType.Signal, result.id);
                death.setSignal(Conventions.DEATH_SIGNAL);
                death.setAttribute(lost);
                deaths.add(death);
            }
        }
        journal.emit(names.carriedBy(lead));
        following.forEach(journal::emit);
        deaths.forEach(journal::emit);
        for (String stranger : strangers) {
            Event refused = alongside(EventType.Refused, stranger);
            refused.setReason(RefusalReason.UNKNOWN_ACTOR.text());
            refused.setDetail(stranger);
            journal.emit(refused);
        }
    }

    private void take(ReportedChange change) {
        ActorResult result = resultOf(change.getActor());
        if (result != null) {
            String attribute = names.spell(NameKind.attribute, change.getAttribute());
            if (!result.has(attribute) && !result.hasRoomForAnAttribute()) {
                throw new Refusal(RefusalReason.LIMIT, "an actor may have 1,000 attributes");
            }
            result.change(attribute, change.getBase(), change.getCurrent());
        }
    }

    private void take(ReportedWrite write) {
        ActorResult result = resultOf(write.getActor());
        if (result != null) {
            String attribute = names.spell(NameKind.attribute, write.getAttribute());
            result.write(new Write(attribute, write.getOp(), write.getMagnitude(), null, 0f, List.of(), 0f));
        }
    }

    private void keep(ReportedChange change) {
        ActorResult result = resultOf(change.getActor());
        if (result == null) {
            return;
        }
        String attribute = names.known(NameKind.attribute, change.getAttribute());
        if (result.has(attribute)
                || (hasRoomFor(attribute, result) && names.spellIfRoom(NameKind.attribute, attribute) != null)) {
            result.change(attribute, change.getBase(), change.getCurrent());
        }
    }

    private boolean hasRoomFor(String attribute, ActorResult result) {
        return result.hasRoomForAnAttribute()
                && match.sizeLimits.fits(
                        requireNonNull(result.actor), result.growthBytes() + StoredSizes.numbered(List.of(attribute)));
    }

    private void addHits(ActorResult result, Command command) {
        health.hitsOn(result, result.id.equals(ownId) ? command : null).forEach(result::write);
    }

    /** Null for an actor that is not there. An item that names none is about the command's own. */
    private @Nullable ActorResult resultOf(@Nullable String named) {
        String id = requireNonNullElse(named, ownId);
        FoldedActor actor = match.state.actor(id);
        if (actor != null) {
            return byActor.computeIfAbsent(id, absent -> new ActorResult(id, actor));
        }
        if (!byActor.containsKey(id)) {
            strangers.add(id);
        }
        return byActor.get(id);
    }

    private Event alongside(EventType type, String actor) {
        Event event = journal.draft(type, actor);
        event.setEffect(lead.getEffect());
        event.setSource(lead.getSource());
        event.setAbility(lead.getAbility());
        return event;
    }

    private static <T> List<T> listed(@Nullable List<T> items) {
        return items == null ? List.of() : items;
    }
}
