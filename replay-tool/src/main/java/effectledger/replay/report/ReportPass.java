package effectledger.replay.report;

import effectledger.engine.Conventions;
import effectledger.replay.Fight;
import effectledger.replay.measure.FightSuspects;
import effectledger.replay.measure.Impact;
import effectledger.replay.measure.RequiredFields;
import effectledger.replay.measure.Span;
import effectledger.replay.measure.Spans;
import effectledger.replay.report.Breakdown.Ranking;
import effectledger.schemas.ActorState;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.Flow;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Deals a fight's events out to the parts of a report. Those before the window only set the scene. */
final class ReportPass implements Spans.Listener {
    private final Fight fight;
    private final long fromMicros;
    private final FightSuspects suspects;
    private final Spans spans = new Spans(this);
    private final Roster roster = new Roster();
    private final Blanks blanks = new Blanks();
    private final FlowTally damage = new FlowTally(Ranking.DAMAGE);
    private final FlowTally healing = new FlowTally(Ranking.HEALING);
    private final AbsorbTally absorbs = new AbsorbTally();
    private final CastTally casts = new CastTally();
    private final UptimeTally uptimes = new UptimeTally();
    private final Recaps recaps = new Recaps();
    private final Revivals revivals = new Revivals();
    private final DeathTally deaths = new DeathTally();
    private final FaultTally faults = new FaultTally();
    private @Nullable String title;
    private @Nullable String outcome;
    private boolean opened;

    ReportPass(Fight fight, long fromMicros) {
        this.fight = fight;
        this.suspects = new FightSuspects(fight);
        this.fromMicros = fromMicros;
    }

    void restore(Checkpoint checkpoint) {
        blanks.begin(checkpoint.getHeader().getTerms());
        revivals.begin(checkpoint.getHeader().getTerms(), fight.rules());
        start(checkpoint.getHeader().getMeta());
        for (ActorState actor : checkpoint.getActors()) {
            roster.meet(actor.getActor(), actor.getMeta(), actor.getPlayer(), actor.getErased(), actor.getArchetype());
            revivals.follow(actor.getActor(), actor.getAttributes());
            if (blanks.showHealth(actor.getAttributes())) {
                roster.sawHealthOf(actor.getActor());
            }
        }
        spans.restore(checkpoint);
    }

    void add(Event event) {
        blanks.follow(event);
        suspects.follow(event);
        if (event.getTMicros() >= fromMicros) {
            open();
            count(event);
        }
        remember(event);
        spans.follow(event);
        if (blanks.showHealth(event.getChanges())) {
            roster.sawHealthOf(RequiredFields.actor(event));
        }
        switch (event.getType()) {
            case MatchStarted -> {
                start(RequiredFields.command(event).getMeta());
                revivals.begin(RequiredFields.field(event, Event::getTerms), fight.rules());
            }
            case MatchEnded -> {
                if (opened && event.getCommand() != null) {
                    outcome = event.getCommand().getMeta().getOrDefault(Conventions.OUTCOME_KEY, outcome);
                }
            }
            case ActorSpawned -> {
                Command spawn = RequiredFields.command(event);
                roster.meet(
                        RequiredFields.actor(event),
                        spawn.getMeta(),
                        spawn.getPlayer(),
                        Conventions.hasErasedPlayer(spawn),
                        event.getArchetype());
            }
            case ActorDespawned -> {
                recaps.forget(RequiredFields.actor(event));
                revivals.forget(RequiredFields.actor(event));
                if (!opened) {
                    roster.forget(RequiredFields.actor(event));
                }
            }
            default -> {}
        }
    }

    Report close(long toMicros, Credit credit) {
        open();
        Window window = new Window(fromMicros, toMicros);
        return new Report(
                fight.match(),
                fight.rules().getName(),
                fight.rules().getVersion(),
                fromMicros,
                toMicros,
                roster.all(),
                damage.breakdown(window, roster, blanks.wouldShow(Flow.drains, fight.rules(), roster.anyHasHealth())),
                healing.breakdown(window, roster, blanks.wouldShow(Flow.fills, fight.rules(), roster.anyHasHealth())),
                uptimes.close(fromMicros, toMicros),
                deaths.count(),
                deaths.listed(),
                faults.refusalCounts(),
                faults.findingCounts(),
                faults.listedFindings(),
                credit,
                title,
                outcome,
                absorbs.close(window, roster),
                casts.close(),
                deaths.playerCount(),
                deaths.ofPlayers(),
                deaths.ofOthers(),
                Extent.of(fight));
    }

    @Override
    public void began(Span span) {
        if (opened) {
            uptimes.began(span, span.fromMicros());
        }
    }

    @Override
    public void ended(Span span, long tMicros, Span.Ending ending) {
        recaps.ended(span, tMicros, ending);
        if (opened) {
            uptimes.ended(span, tMicros);
        }
    }

    /** A recap is of one life: what came before a death, or befell the corpse, is no part of the next. */
    private void remember(Event event) {
        String actor = event.getActor();
        if (actor != null && (revivals.follow(actor, event.getChanges()) || Conventions.isDeath(event))) {
            recaps.forget(actor);
        }
        Impact.forEachOf(event, impact -> recaps.remember(impact, blanks.of(impact)));
    }

    private void open() {
        if (!opened) {
            opened = true;
            spans.open().forEach(span -> uptimes.began(span, fromMicros));
        }
    }

    private void start(Map<String, String> meta) {
        title = meta.get(Conventions.NAME_KEY);
        outcome = meta.get(Conventions.OUTCOME_KEY);
    }

    private void count(Event event) {
        Impact.forEachOf(event, this::count);
        switch (event.getType()) {
            case EffectApplied -> uptimes.applied(event);
            case AbilityActivated -> casts.activated(event);
            case Refused -> faults.refused(event);
            case Finding -> faults.found(event, suspects);
            default -> {
                if (Conventions.isDeath(event)) {
                    deaths.died(event, roster, () -> recaps.of(event, spans.on(RequiredFields.actor(event))));
                }
            }
        }
    }

    private void count(Impact impact) {
        if (impact.isDamage()) {
            damage.add(impact, blanks.of(impact));
            absorbs.add(impact);
        } else {
            healing.add(impact, blanks.of(impact));
        }
    }
}
