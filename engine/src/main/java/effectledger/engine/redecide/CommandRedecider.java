package effectledger.engine.redecide;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.LedgerTimer;
import effectledger.engine.Limits;
import effectledger.engine.Redecider.Redecision;
import effectledger.engine.Redecider.Redecision.Basis;
import effectledger.engine.RefusalReason;
import effectledger.engine.Verdict;
import effectledger.engine.effects.Refusal;
import effectledger.engine.rehearsal.RecordedActor;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.engine.rules.NoRules;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedMatch;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.InstanceState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides one command of a recorded match again. The contract is on its public face, {@code Redecider}. */
public final class CommandRedecider {
    /** The command as it went in the game, in the terms of one version of the rules. */
    private record Witness(Scene before, Course.Heard heard) {}

    /** The record under the baseline, if there is one, and then under the patch. */
    private final List<Course> records = new ArrayList<>();

    private final ChangedCourse changed;
    private final CarriedHealth health;
    private final UnreportedSteps unreported;
    private final StartingValues starting;
    private final boolean patched;
    private final boolean hasBaseline;
    private boolean parted;

    public CommandRedecider(Event started, CompiledRulebook baseline, @Nullable CompiledRulebook patch) {
        CompiledRulebook book = requireNonNullElse(patch, baseline);
        patched = patch != null;
        hasBaseline = !baseline.hash().equals(NoRules.BOOK.hash());
        if (hasBaseline && !baseline.hash().equals(book.hash())) {
            records.add(new Course(baseline, started));
            parted = true;
        }
        records.add(new Course(book, started));
        health = new CarriedHealth(requireNonNull(started.getTerms()));
        changed = new ChangedCourse(new Course(book, started), health);
        unreported = new UnreportedSteps(records.get(records.size() - 1), changed.course);
        starting = new StartingValues(baseline, book);
    }

    public Redecision redecide(Command reported, @Nullable Command tried) {
        Course game = records.get(0);
        long lost = requireNonNullElse(reported.getSeq(), game.state.commandSeq() + 1) - game.state.commandSeq() - 1;
        boolean dropped = tried == null || wouldNotHappen(reported, tried);
        boolean afterGap = lost > 0 || isStale(game, reported.getActor());
        Witness witness = hear(reported);
        long now = game.state.clockMicros();
        if (lost > 0) {
            changed.course.append(Rewrites.at(reported.getMatch(), CommandType.advance, now), lost);
        }
        Basis basis = basisOf(reported, witness.heard());
        if (tried == null || dropped) {
            return leftOut(basis, null);
        }
        Command command = Rewrites.copy(tried);
        boolean overruled = patched && basis == Basis.RULES && isOverruled(reported, witness.heard());
        parted |= patched && isOverruled(reported, witness.heard());
        if (!parted || !changesValues(command) || !witness.before().was.containsKey(Refusal.actorOf(command))) {
            return asItIs(command, basis);
        }
        if (command.getType() == CommandType.sync && !afterGap && effectsDiffer(witness.before(), command)) {
            // Nothing was lost, so the list would only undo the change.
            command.setEffects(null);
        }
        return decide(reported, command, witness, basis, overruled);
    }

    public @Nullable RefusalReason refusalOf(Command activate) {
        Course game = records.get(0);
        long now = timeOf(activate, game);
        if (parted && Activations.isBlockedOnlyIn(changed.course, game, activate)) {
            return RefusalReason.BLOCKED;
        }
        RefusalReason obstacle = parted || patched ? Activations.obstacle(changed.course, activate, now) : null;
        return obstacle != null && (patched || Activations.obstacle(game, activate, now) == null) ? obstacle : null;
    }

    public List<Command> runTimer(Collection<LedgerTimer> timers, long untilMicros) {
        Command timer = unreported.firstTimer(timers, untilMicros);
        return timer == null ? List.of() : withConsequences(run(timer));
    }

    private Redecision leftOut(Basis basis, @Nullable RefusalReason refusal) {
        FoldedMatch game = records.get(0).state;
        parted = true;
        changed.course.append(Rewrites.at(game.match(), CommandType.advance, game.clockMicros()), 0);
        return new Redecision(List.of(), basis, refusal);
    }

    private Redecision asItIs(Command command, Basis basis) {
        if (command.getType() == CommandType.spawn || command.getType() == CommandType.sync) {
            starting.rewrite(command);
        }
        changed.course.append(command, 0);
        return new Redecision(List.of(command), basis, null);
    }

    private Redecision decide(Command reported, Command command, Witness witness, Basis basis, boolean overruled) {
        Scene before = witness.before();
        Scene after = new Scene(changed.course, command, before.nowMicros);
        before.was.keySet().forEach(after::add);
        if (!after.was.containsKey(Refusal.actorOf(command))
                || (selects(command)
                        && after.selected == null
                        && !witness.heard().refused())) {
            // It is refused here, and a refusal keeps its values.
            command.setChanges(command.getType() == CommandType.set ? List.of() : null);
            return asItIs(command, basis);
        }
        String effect =
                witness.heard().refused() ? null : witness.heard().answer().getEffect();
        Ruled was = Ruled.of(before, reported, effect);
        Ruled is = Ruled.of(after, command, effect);
        if (was != null && is != null && is.refusal() != null && (overruled || was.refusal() == null)) {
            return leftOut(Basis.RULES, is.refusal());
        }
        ChangedWrites writes = ChangedWrites.carriedOver(command);
        boolean decided =
                witness.heard().covered() && (patched || !witness.heard().differsInValues());
        if (was != null && is != null && was.lasting() != null && is.lasting() != null && command.getHandle() != null) {
            ChangedInstances.applied(
                    command, after, was, is, patched && witness.heard().differsInValues());
            if (decided) {
                ChangedInstances.modifiers(command, was, is, overruled);
            }
        } else if (overruled && command.getType() == CommandType.expire && isRuled(after)) {
            ChangedInstances.expired(command, after);
        } else {
            ChangedInstances.carryStacks(command, before, after);
        }
        if (decided && was != null && is != null && is.refusal() == null) {
            writes = ChangedWrites.of(command, was, is, overruled);
        }
        return new Redecision(
                withConsequences(changed.complete(command, before, after, writes, overruled)), basis, null);
    }

    /** Runs a command that the game never sent. */
    private List<Command> run(Command command) {
        Scene after = new Scene(changed.course, command, requireNonNull(command.getTMicros()));
        Scene before = new Scene(records.get(0), command, after.nowMicros);
        after.was.keySet().forEach(before::add);
        String effect = after.selected == null
                ? command.getEffect()
                : after.selected.getApplication().getSpec().getEffect();
        Ruled is = Ruled.of(after, command, effect);
        if (command.getType() == CommandType.expire && isRuled(after)) {
            ChangedInstances.expired(command, after);
        }
        ChangedWrites writes = is == null
                ? ChangedWrites.carriedOver(command)
                : ChangedWrites.only(is, requireNonNull(command.getTarget()));
        return changed.complete(command, before, after, writes, false);
    }

    private List<Command> withConsequences(List<Command> commands) {
        String own = requireNonNull(Refusal.actorOf(commands.get(0)));
        long now = changed.course.state.clockMicros();
        List<Command> all = new ArrayList<>(commands);
        for (Command next = unreported.firstConsequence(own, now);
                next != null && all.size() < Limits.FOLLOW_UPS;
                next = unreported.firstConsequence(own, now)) {
            all.addAll(run(next));
        }
        return all;
    }

    /** The first version of the rules that bears the game out, or else the last that has a say. */
    private Witness hear(Command reported) {
        List<Witness> witnesses = new ArrayList<>(records.size());
        for (Course record : records) {
            Scene before = new Scene(record, reported, timeOf(reported, record));
            witnesses.add(new Witness(before, record.record(reported)));
        }
        Witness first = witnesses.get(0);
        Witness last = witnesses.get(witnesses.size() - 1);
        String own = Refusal.actorOf(reported);
        Stream.concat(first.before().was.keySet().stream(), Stream.ofNullable(own))
                .forEach(id -> health.follow(id, records.get(0).state.actor(id)));
        boolean firstStands = !first.heard().differsInValues()
                && (first.heard().verdict().checked() || !last.heard().verdict().checked());
        return firstStands ? first : last;
    }

    private boolean wouldNotHappen(Command reported, Command tried) {
        Course game = records.get(0);
        return switch (reported.getType()) {
            case signal -> changed.contradicts(tried, game);
            case remove -> UnreportedSteps.outlasts(game.selectedBy(reported), changed.course.selectedBy(tried));
            default -> false;
        };
    }

    /** Only what has results counts. With no baseline, the rules cannot tell what a draw that was not sent came to. */
    private Basis basisOf(Command reported, Course.Heard heard) {
        Verdict.Ruling ruling = heard.verdict().ruling();
        return switch (reported.getType()) {
            case apply, period -> {
                boolean drawUnknown = ruling != null && ruling.drawn() && !hasBaseline && !heard.differsInValues();
                boolean declared = changed.course.ruled(heard.answer().getEffect()) != null;
                boolean known = ruling != null && declared && heard.verdict().checked();
                yield !known ? Basis.GAME : drawUnknown ? Basis.UNKNOWN_DRAWS : Basis.RULES;
            }
            case expire, remove, adjust ->
                heard.verdict().checked() && changed.course.ruled(heard.answer().getEffect()) != null
                        ? Basis.RULES
                        : Basis.GAME;
            case set, sync -> heard.verdict().outcome() == Verdict.Outcome.AGREED ? Basis.RULES : Basis.GAME;
            default -> Basis.NEITHER;
        };
    }

    /** What game code sets, takes away or adjusts is its own doing, whatever the rules think of it. */
    private static boolean isOverruled(Command reported, Course.Heard heard) {
        return heard.differsInValues()
                && switch (reported.getType()) {
                    case apply, period, expire -> true;
                    default -> false;
                };
    }

    private boolean effectsDiffer(Scene before, Command sync) {
        RecordedActor there = before.was.get(sync.getActor());
        FoldedActor here = changed.course.state.actor(requireNonNull(sync.getActor()));
        return there != null
                && here != null
                && !told(there.instances()).equals(told(here.toState().getInstances()));
    }

    private static List<List<Object>> told(List<InstanceState> instances) {
        return instances.stream()
                .map(instance -> List.<Object>of(instance.getApplication(), instance.getStatus()))
                .toList();
    }

    private boolean isRuled(Scene scene) {
        InstanceState instance = requireNonNull(scene.selected);
        return changed.course.ruled(instance.getApplication().getSpec().getEffect()) != null
                && scene.stage().staged(scene.was.keySet().iterator().next()) != null;
    }

    private static boolean isStale(Course course, @Nullable String id) {
        FoldedActor actor = id == null ? null : course.state.actor(id);
        return actor != null && (course.state.isStale(actor) || actor.openSync() != null);
    }

    private static long timeOf(Command command, Course course) {
        long clock = course.state.clockMicros();
        long t = requireNonNullElse(command.getTMicros(), clock);
        return t - clock > Limits.LEAP_MICROS ? clock : Math.max(t, clock);
    }

    private static boolean selects(Command command) {
        return command.getTarget() != null && command.getType() != CommandType.apply;
    }

    private static boolean changesValues(Command command) {
        return switch (command.getType()) {
            case apply, period, adjust, remove, expire, tag, set, sync -> true;
            default -> false;
        };
    }
}
