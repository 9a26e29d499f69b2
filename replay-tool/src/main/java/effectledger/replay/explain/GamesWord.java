package effectledger.replay.explain;

import static java.util.Objects.requireNonNull;

import effectledger.engine.Actor;
import effectledger.engine.Derivation;
import effectledger.engine.Hit;
import effectledger.engine.Instance;
import effectledger.engine.Verdict;
import effectledger.formats.json.EventJson;
import effectledger.replay.explain.ReportedHit.Magnitude;
import effectledger.replay.measure.RequiredFields;
import effectledger.schemas.Application;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.ReportedModifier;
import effectledger.schemas.Side;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the game's writes and modifiers off a recorded match, and sets the rules' beside them. */
final class GamesWord {
    private GamesWord() {}

    /** @param recheck of the command that the events belong to; null if there are no rules */
    static ReportedHit hit(RecordedCommand recorded, @Nullable Recheck recheck) {
        Event lead = recorded.events().get(0);
        boolean kept = recorded.command().getWrites() != null && lead.getType() != EventType.Refused;
        List<Magnitude> writes = kept ? writes(recorded.events()) : null;
        List<Magnitude> modifiers = modifiers(lead);
        if (recheck == null) {
            return new ReportedHit(writes, modifiers, null);
        }
        Verdict verdict = recheck.verdict();
        Verdict.Ruling ruling = verdict.ruling();
        return new ReportedHit(
                ruling == null ? writes : beside(writes, ruling.writes(), lead),
                ruling == null ? modifiers : beside(modifiers, ruling.modifiers(), lead),
                new ReportedHit.Check(
                        recheck.rules(),
                        text(verdict.outcome()),
                        verdict.why() == null ? null : verdict.why().text(),
                        ruling != null && ruling.drawn(),
                        recheck.findings().stream().map(GamesWord::finding).toList()));
    }

    static ReportedValue value(
            Actor actor, String attribute, BaseWrites currents, ReportedValue.@Nullable Check check) {
        List<ReportedValue.Modifier> modifiers = new ArrayList<>();
        List<String> unstated = new ArrayList<>();
        for (Instance instance : actor.instances()) {
            List<ReportedModifier> stated = statedIn(instance.application());
            if (stated != null) {
                stated.stream()
                        .filter(modifier -> modifier.getAttribute().equals(attribute))
                        .forEach(modifier -> modifiers.add(modifier(instance, modifier)));
            } else if (instance.application().getPeriodMicros() == null && !instance.inhibited()) {
                unstated.add(instance.effect());
            }
        }
        return new ReportedValue(modifiers, unstated.stream().distinct().toList(), currents.recent(), check);
    }

    static ReportedValue.Check check(Recheck recheck, Derivation.Ruled ruled) {
        Verdict.Why why = ruled.doubt();
        Verdict.Outcome compared = ruled.agrees() ? Verdict.Outcome.AGREED : Verdict.Outcome.DIFFERED;
        return new ReportedValue.Check(
                recheck.rules(),
                text(why == null ? compared : Verdict.Outcome.UNCHECKED),
                why == null ? null : why.text());
    }

    /** The same, pointing at the record's events. Other rules raise other findings, which moves every number. */
    static Derivation numberedAs(Actor recorded, Derivation ruled) {
        List<Derivation.Channel> channels = ruled.channels().stream()
                .map(sum -> new Derivation.Channel(
                        sum.channel(),
                        sum.input(),
                        sum.addBase(),
                        sum.multiply(),
                        sum.divide(),
                        sum.compound(),
                        sum.addFinal(),
                        sum.override(),
                        sum.result(),
                        sum.modifiers().stream()
                                .map(each -> numberedAs(recorded, each))
                                .toList()))
                .toList();
        return new Derivation(
                ruled.actor(),
                ruled.attribute(),
                ruled.base(),
                channels,
                ruled.unclamped(),
                ruled.clamp(),
                ruled.min(),
                ruled.max(),
                ruled.current());
    }

    private static Derivation.Contribution numberedAs(Actor recorded, Derivation.Contribution ruled) {
        return new Derivation.Contribution(
                ruled.instance(),
                ruled.effect(),
                ruled.source(),
                ruled.stacks(),
                requireNonNull(recorded.instance(ruled.instance())).appliedSeq(),
                ruled.op(),
                ruled.magnitude(),
                ruled.scaled(),
                ruled.frozen(),
                ruled.standing());
    }

    /** A write with a flow is the ledger's reading of the hit, and not the game's. */
    private static List<Magnitude> writes(List<Event> events) {
        return events.stream()
                .flatMap(event -> event.getWrites().stream()
                        .filter(write -> write.getFlow() == null)
                        .map(write -> new Magnitude(
                                RequiredFields.actor(event),
                                write.getAttribute(),
                                write.getOp(),
                                null,
                                write.getMagnitude(),
                                null)))
                .toList();
    }

    private static @Nullable List<Magnitude> modifiers(Event event) {
        List<ReportedModifier> stated = event.getApplication() == null ? null : statedIn(event.getApplication());
        return stated == null
                ? null
                : stated.stream()
                        .map(each -> new Magnitude(
                                RequiredFields.actor(event),
                                each.getAttribute(),
                                each.getOp(),
                                each.getChannel(),
                                each.getMagnitude(),
                                null))
                        .toList();
    }

    /** Each of the rules' goes beside the game's first like it that has none yet, or else on a line of its own. */
    private static @Nullable List<Magnitude> beside(
            @Nullable List<Magnitude> games, List<Hit.Output> rules, Event lead) {
        if (rules.isEmpty()) {
            return games;
        }
        List<Magnitude> lines = new ArrayList<>(games == null ? List.of() : games);
        for (Hit.Output ruled : rules) {
            String actor = ruled.to() == Side.target ? lead.getActor() : lead.getSource();
            if (actor == null) {
                continue;
            }
            int place = IntStream.range(0, lines.size())
                    .filter(i -> awaits(lines.get(i), actor, ruled))
                    .findFirst()
                    .orElse(lines.size());
            if (place == lines.size()) {
                lines.add(new Magnitude(actor, ruled.attribute(), ruled.op(), null, null, null));
            }
            Magnitude line = lines.get(place);
            lines.set(
                    place,
                    new Magnitude(
                            actor, line.attribute(), line.op(), line.channel(), line.magnitude(), ruled.magnitude()));
        }
        return lines;
    }

    private static boolean awaits(Magnitude line, String actor, Hit.Output ruled) {
        return line.ruled() == null
                && line.op() == ruled.op()
                && line.actor().equals(actor)
                && line.attribute().equalsIgnoreCase(ruled.attribute());
    }

    private static ReportedValue.Modifier modifier(Instance instance, ReportedModifier modifier) {
        return new ReportedValue.Modifier(
                instance.number(),
                instance.effect(),
                instance.source(),
                instance.stacks(),
                instance.appliedSeq(),
                instance.inhibited(),
                modifier.getChannel(),
                modifier.getOp(),
                modifier.getMagnitude());
    }

    private static @Nullable List<ReportedModifier> statedIn(Application application) {
        return application.getRecorded() == null
                ? null
                : application.getRecorded().getModifiers();
    }

    private static ReportedHit.Finding finding(Event event) {
        return new ReportedHit.Finding(
                requireNonNull(event.getKind()),
                event.getActor(),
                event.getAttribute(),
                EventJson.shortened(event.getExpected()),
                EventJson.shortened(event.getClaimed()),
                event.getDetail());
    }

    private static String text(Verdict.Outcome outcome) {
        return outcome.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
