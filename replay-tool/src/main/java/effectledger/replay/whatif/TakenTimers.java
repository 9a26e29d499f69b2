package effectledger.replay.whatif;

import effectledger.engine.Actor;
import effectledger.engine.Instance;
import effectledger.engine.LedgerTimer;
import effectledger.engine.encoding.Micros;
import effectledger.engine.order.Nonces;
import effectledger.engine.rules.Effect;
import effectledger.schemas.Authority;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Driver;
import effectledger.schemas.EffectRule;
import effectledger.schemas.Event;
import effectledger.schemas.Terms;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The timers that the ledger runs in the changed run, though the game reports its own. It takes over an effect on an
 * actor when the two runs have it on different schedules, and hands it back when neither has it any more. All others
 * keep the game's times, so a change alters no more than it must.
 */
final class TakenTimers {
    /** A game gives its durations as floats. */
    private static final long SAME_WITHIN_MICROS = 1_000;

    private record Place(String actor, String effect) {}

    private final WhatIfRun before;
    private final WhatIfRun after;
    private final RuleIndex own;
    private final RuleIndex patch;
    private final Terms terms;
    private final Map<Place, LedgerTimer> taken = new LinkedHashMap<>();
    private final Set<String> everTaken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> tickedByGame = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> limits = new TreeSet<>();

    TakenTimers(WhatIfRun before, WhatIfRun after, RuleIndex own, RuleIndex patch) {
        this.before = before;
        this.after = after;
        this.own = own;
        this.patch = patch;
        terms = before.state.terms();
    }

    /** A live view. */
    Collection<LedgerTimer> taken() {
        return taken.values();
    }

    /** The effects whose timers it has run. */
    List<String> effects() {
        return List.copyOf(everTaken);
    }

    /** What it could not run, in sentences. */
    List<String> limits() {
        return List.copyOf(limits);
    }

    /** Whether the command reports a tick or an expiry that the ledger runs by itself. */
    boolean replaces(Command command) {
        Place place = placeOf(before.answer());
        LedgerTimer timer = place == null ? null : taken.get(place);
        return timer != null
                && (command.getType() == CommandType.expire
                        || (command.getType() == CommandType.period && timer.ticks()));
    }

    /** The rules turned out not to know what a tick of this effect does. */
    void leaveTicksToGame(@Nullable String effect) {
        if (effect != null && tickedByGame.add(effect)) {
            taken.replaceAll((place, timer) -> timerOf(timer.actor(), timer.effect()));
        }
    }

    /** A {@code duration} in a command overrides the rules. One that only repeats them would have repeated the patch. */
    Command withPatchedDuration(Command command) {
        EffectRule was = own.effect(command.getEffect());
        EffectRule is = patch.effect(command.getEffect());
        Double given = command.getDuration();
        if (given == null || was == null || is == null || durationOf(was).equals(durationOf(is))) {
            return command;
        }
        if (!isSame(was.getDurationMicros(), Micros.of(given))) {
            limits.add("The ledger cannot try the patch's duration where the game gave " + is.getName() + " its own.");
            return command;
        }
        Command patched = Nonces.copy(command, null);
        patched.setDuration(null);
        return patched;
    }

    /** Both runs have taken a command. */
    void follow() {
        if (terms.getTimers() == Driver.ledger) {
            return;
        }
        Set<Place> touched = new LinkedHashSet<>();
        for (WhatIfRun run : List.of(before, after)) {
            run.events.stream()
                    .map(TakenTimers::placeOf)
                    .filter(Objects::nonNull)
                    .forEach(touched::add);
        }
        touched.forEach(this::compare);
    }

    private void compare(Place place) {
        List<Instance> was = instances(before, place);
        List<Instance> is = instances(after, place);
        if (is.isEmpty()) {
            if (was.isEmpty()) {
                taken.remove(place);
            } else if (isRecorded() || !own.equals(patch)) {
                // Nothing is left to run, but the game's reports would each count as a refusal.
                taken.put(place, new LedgerTimer(place.actor(), place.effect(), true));
            }
            return;
        }
        noteUnknownPeriod(is.get(0));
        if (!taken.containsKey(place) && !haveSameSchedules(was, is)) {
            taken.put(place, timerOf(place.actor(), is.get(0).effect()));
        }
        if (taken.containsKey(place) && is.stream().anyMatch(this::hasTimers)) {
            everTaken.add(is.get(0).effect());
        }
    }

    private LedgerTimer timerOf(String actor, String effect) {
        EffectRule rule = patch.effect(effect);
        boolean scheduled = rule != null && Effect.hasSchedule(rule) && !rule.getPeriodReported();
        boolean known =
                !tickedByGame.contains(effect) && !(isRecorded() && rule != null && patch.executesGameCode(rule));
        if (tickedByGame.contains(effect) || (rule != null && rule.getPeriodReported()) || (scheduled && !known)) {
            limits.add("The ledger cannot run the ticks of " + effect
                    + ", which are game code. It ticks when it did in the game, for as long as it lasts.");
            return new LedgerTimer(actor, effect, false);
        }
        return new LedgerTimer(actor, effect, true);
    }

    /** A recorded instance that has no {@code period} cannot show whether the patch's is another. */
    private void noteUnknownPeriod(Instance instance) {
        EffectRule rule = patch.effect(instance.effect());
        if (isRecorded()
                && rule != null
                && Effect.hasSchedule(rule)
                && own.effect(rule.getName()) == null
                && instance.application().getPeriodMicros() == null) {
            limits.add("The game did not send the period of " + rule.getName()
                    + ", so the ledger cannot tell whether the patch changes it.");
        }
    }

    private boolean haveSameSchedules(List<Instance> was, List<Instance> is) {
        return was.size() == is.size()
                && IntStream.range(0, is.size())
                        .allMatch(
                                i -> isSame(was.get(i).endsAtMicros(), is.get(i).endsAtMicros())
                                        && isSame(periodOf(was.get(i), own), periodOf(is.get(i), patch))
                                        && was.get(i).inhibited() == is.get(i).inhibited());
    }

    private boolean hasTimers(Instance instance) {
        return instance.endsAtMicros() != null || periodOf(instance, patch) != null;
    }

    private @Nullable Long periodOf(Instance instance, RuleIndex rules) {
        Long period = instance.application().getPeriodMicros();
        EffectRule rule = isRecorded() ? null : rules.effect(instance.effect());
        return period != null || rule == null ? period : rule.getPeriodMicros();
    }

    private boolean isRecorded() {
        return terms.getAuthority() == Authority.game;
    }

    private static List<Object> durationOf(EffectRule rule) {
        return Arrays.asList(rule.getLifespan(), rule.getDurationMicros(), rule.getDuration());
    }

    private static boolean isSame(@Nullable Long one, @Nullable Long other) {
        return (one == null || other == null)
                ? Objects.equals(one, other)
                : Math.abs(one - other) <= SAME_WITHIN_MICROS;
    }

    private static List<Instance> instances(WhatIfRun run, Place place) {
        Actor actor = run.state.actor(place.actor());
        return actor == null
                ? List.of()
                : actor.instances().stream()
                        .filter(instance -> instance.effect().equalsIgnoreCase(place.effect()))
                        .toList();
    }

    private static @Nullable Place placeOf(Event event) {
        String actor = event.getActor();
        String effect = event.getEffect();
        return actor == null || effect == null || event.getInstance() == null
                ? null
                : new Place(actor, effect.toLowerCase(Locale.ROOT));
    }
}
