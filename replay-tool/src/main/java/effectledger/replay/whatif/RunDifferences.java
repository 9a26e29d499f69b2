package effectledger.replay.whatif;

import effectledger.engine.Conventions;
import effectledger.replay.Difference;
import effectledger.replay.whatif.Outcome.AttributeShift;
import effectledger.replay.whatif.Outcome.Divergence;
import effectledger.replay.whatif.Outcome.Fate;
import effectledger.replay.whatif.Outcome.FinalDifference;
import effectledger.replay.whatif.Outcome.Refusal;
import effectledger.replay.whatif.WhatIfRun.Dying;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Watches the two sides, command by command, and sums up how they differ. */
final class RunDifferences {
    private final WhatIfRun before;
    private final WhatIfRun after;
    private final long mostListed;
    private final Refusals newlyRefused = new Refusals();
    private final Refusals newlyAccepted = new Refusals();
    private final Map<String, String> names = new HashMap<>();
    private final Map<String, String> players = new HashMap<>();
    private @Nullable Divergence divergence;
    private long commands = 1;

    RunDifferences(WhatIfRun before, WhatIfRun after, long mostListed) {
        this.mostListed = mostListed;
        this.before = before;
        this.after = after;
    }

    /** Both sides have just had their turn at this command. */
    void note(Command command, long seq, boolean leftOut) {
        commands++;
        if (command.getType() == CommandType.spawn || command.getType() == CommandType.sync) {
            names.computeIfAbsent(command.getActor(), id -> command.getMeta().get(Conventions.NAME_KEY));
            players.computeIfAbsent(command.getActor(), id -> command.getPlayer());
        }
        if (divergence == null && !before.state.hash().equals(after.state.hash())) {
            divergence = diverge(seq);
        }
        if (after.refusal != null && before.refusal == null) {
            newlyRefused.add(seq, command, after.refusal);
        } else if (before.refusal != null
                && after.refusal == null
                && !leftOut
                && after.answer().getType() != EventType.ClockAdvanced) {
            newlyAccepted.add(seq, command, before.refusal);
        }
    }

    Outcome outcome(
            String match, long ignoredAdoptions, @Nullable Coverage coverage, GameReports reports, List<String> notes) {
        List<FinalDifference> differences = FinalStates.compare(before.state, after.state);
        List<Fate> fates = fates();
        Map<String, String> mentioned = new TreeMap<>();
        Stream.of(
                        listed(differences).stream().map(FinalDifference::actor),
                        listed(fates).stream().map(Fate::actor),
                        newlyRefused.listed.stream().map(Refusal::actor),
                        newlyAccepted.listed.stream().map(Refusal::actor),
                        Stream.ofNullable(divergence).map(Divergence::actor))
                .flatMap(ids -> ids)
                .filter(names::containsKey)
                .forEach(id -> mentioned.put(id, names.get(id)));
        return new Outcome(
                match,
                commands,
                divergence,
                listed(differences),
                differences.size(),
                newlyRefused.listed,
                newlyRefused.count,
                newlyAccepted.listed,
                newlyAccepted.count,
                listed(fates),
                fates.stream().collect(Collectors.groupingBy(Fate::change, TreeMap::new, Collectors.counting())),
                WhatIfSummary.byAttribute(differences.stream().flatMap(RunDifferences::shift)),
                ignoredAdoptions,
                mentioned,
                notes,
                coverage,
                reports.timers.effects(),
                reports.limits(),
                new BalanceShift(before.balance.result(), after.balance.result()));
    }

    private Divergence diverge(long commandSeq) {
        // Whether an event is its command's last says only that another follows, which is the one to show.
        int at = 0;
        Difference difference = null;
        while (difference == null && at < Math.min(before.events.size(), after.events.size())) {
            difference = Difference.inContent(before.events.get(at), after.events.get(at))
                    .orElse(null);
            at += difference == null ? 1 : 0;
        }
        Event was = at < before.events.size() ? before.events.get(at) : null;
        Event is = at < after.events.size() ? after.events.get(at) : null;
        Event shown = was == null ? is : was;
        return new Divergence(
                commandSeq,
                shown == null ? before.state.clockMicros() : shown.getTMicros(),
                shown == null ? null : shown.getActor(),
                difference == null ? null : difference.field(),
                was,
                is);
    }

    private List<Fate> fates() {
        SortedSet<String> dead = new TreeSet<>(before.deaths.keySet());
        dead.addAll(after.deaths.keySet());
        List<Fate> fates = new ArrayList<>();
        for (String actor : dead) {
            Dying was = before.deaths.get(actor);
            Dying is = after.deaths.get(actor);
            if (!Objects.equals(was, is)) {
                fates.add(new Fate(
                        actor,
                        players.get(actor),
                        change(was, is),
                        was == null ? null : was.firstMicros(),
                        is == null ? null : is.firstMicros(),
                        was == null ? 0 : was.count(),
                        is == null ? 0 : is.count()));
            }
        }
        return fates;
    }

    private static String change(@Nullable Dying was, @Nullable Dying is) {
        if (was == null || is == null) {
            return is == null ? "survives" : "dies";
        }
        if (was.firstMicros() == is.firstMicros()) {
            return "deaths-differ";
        }
        return is.firstMicros() < was.firstMicros() ? "earlier" : "later";
    }

    private static Stream<AttributeShift> shift(FinalDifference difference) {
        Float was = difference.before();
        Float is = difference.after();
        return difference.what().equals("attribute") && was != null && is != null && !was.equals(is)
                ? Stream.of(new AttributeShift(difference.name(), 1, (double) is - was))
                : Stream.empty();
    }

    private <T> List<T> listed(List<T> all) {
        return all.stream().limit(mostListed).toList();
    }

    private final class Refusals {
        final List<Refusal> listed = new ArrayList<>();
        long count;

        void add(long seq, Command command, WhatIfRun.Refused refused) {
            if (count++ < mostListed) {
                listed.add(new Refusal(seq, refused.tMicros(), command.getType(), refused.actor(), refused.reason()));
            }
        }
    }
}
