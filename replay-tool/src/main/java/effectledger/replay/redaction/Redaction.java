package effectledger.replay.redaction;

import effectledger.engine.Conventions;
import effectledger.engine.Plugins;
import effectledger.engine.encoding.Commitments;
import effectledger.replay.DamagedFight;
import effectledger.replay.Fight;
import effectledger.replay.verify.Fault;
import effectledger.replay.verify.Verdict;
import effectledger.replay.verify.Verification;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What it takes to erase one player from one fight, or why that cannot be done. It depends on the fight alone. None of
 * its texts quotes the player's id or name.
 */
public final class Redaction implements UnaryOperator<Event> {
    /** Sixteen hex digits are 64 bits, below which trying every salt comes within reach. */
    private static final int SHORTEST_GOOD_SALT = 16;

    private static final Set<String> IMPERSONAL_KEYS = Set.of(Conventions.OWNER_KEY, Conventions.TEAM_KEY);

    private final Set<Long> erasedSeqs = new HashSet<>();
    private final Set<String> actors = new HashSet<>();
    private final Map<Mention, String> remainders = new LinkedHashMap<>();
    private final List<String> caveats = new ArrayList<>();
    private @Nullable Obstacle obstacle;

    /**
     * Why a fight cannot be redacted.
     *
     * @param reason {@code no-salt}, {@code id-elsewhere} or {@code size-limit}
     */
    public record Obstacle(String reason, String detail) {}

    private Redaction() {}

    /**
     * Reads the fight, and runs it again as it would be.
     *
     * @throws DamagedFight if its chain is broken, since erasing could hide how
     */
    public static Redaction of(Fight fight, String player, Plugins plugins) {
        Redaction redaction = new Redaction();
        OwnCommands own = new OwnCommands(player);
        try (Stream<Event> events = fight.events(1)) {
            events.forEachOrdered(own::follow);
        }
        own.found().forEach(redaction::take);
        if (redaction.obstacle == null) {
            redaction.searchWhatStays(fight, new Mention(player));
        }
        if (redaction.obstacle == null && !redaction.changesNothing()) {
            redaction.rerun(fight, plugins);
        }
        return redaction;
    }

    public Optional<Obstacle> obstacle() {
        return Optional.ofNullable(obstacle);
    }

    /** Whether there is nothing to erase, as in a fight from which the player was erased already. */
    public boolean changesNothing() {
        return obstacle == null && erasedSeqs.isEmpty();
    }

    /** What may still point to the player afterwards, as sentences. It does not stand in the way. */
    public List<String> caveats() {
        return List.copyOf(caveats);
    }

    /** One of the fight's events, as the redacted fight has it. */
    @Override
    public Event apply(Event event) {
        return erasedSeqs.contains(event.getSeq()) ? Commitments.erased(event) : event;
    }

    /** The redacted fight, with the signature that it had. It has no checkpoints: writing it makes them afresh. */
    public Fight applyTo(Fight original) {
        if (obstacle != null) {
            throw new IllegalStateException("This fight cannot be redacted: " + obstacle.detail());
        }
        return new RedactedFight(original, this);
    }

    /** The actors whose player or {@code meta} it erases. */
    public Set<String> actors() {
        return Set.copyOf(actors);
    }

    /** Whether a text gives a player's id away, by the rule that it goes by. */
    public static boolean mentions(String text, String player) {
        return new Mention(player).isIn(text);
    }

    private void take(long seq, Command command) {
        String name = command.getMeta().getOrDefault(Conventions.NAME_KEY, "");
        String salt = command.getSalt();
        if (salt == null) {
            takeUnsalted(seq, command);
            return;
        }
        erasedSeqs.add(seq);
        actors.add(command.getActor());
        if (!name.isBlank()) {
            remainders.put(new Mention(name), "Their name also stands in \"%s\" of event %d, and stays.");
        }
        if (salt.length() < SHORTEST_GOOD_SALT) {
            caveat("Their salt was so short that guesses of the id can still be tested.");
        } else {
            remainders.put(
                    new Mention(salt),
                    "Their salt also stands in \"%s\" of event %d, so guesses of the id can still be tested.");
        }
    }

    private void takeUnsalted(long seq, Command command) {
        Set<String> keys = command.getMeta().keySet();
        if (command.getPlayer() == null && IMPERSONAL_KEYS.containsAll(keys)) {
            return;
        }
        if (command.getPlayer() == null
                && command.getType() == CommandType.sync
                && !keys.contains(Conventions.NAME_KEY)) {
            caveat("A sync of their actor has \"meta\" and no salt. That stays.");
        } else if (obstacle == null) {
            obstacle = new Obstacle("no-salt", "The %s in event %d has no salt.".formatted(command.getType(), seq));
        }
    }

    private void searchWhatStays(Fight fight, Mention id) {
        try (Stream<Event> events = fight.events(1)) {
            events.map(this).takeWhile(event -> obstacle == null).forEachOrdered(event -> {
                String field = id.fieldIn(event);
                if (field != null) {
                    obstacle = new Obstacle(
                            "id-elsewhere",
                            "The id also stands in \"%s\" of event %d.".formatted(field, event.getSeq()));
                }
                remainders.entrySet().removeIf(sought -> noted(sought.getKey(), sought.getValue(), event));
            });
        }
    }

    private boolean noted(Mention mention, String sentence, Event event) {
        String field = mention.fieldIn(event);
        if (field != null) {
            caveat(sentence.formatted(field, event.getSeq()));
        }
        return field != null;
    }

    /** The size of an id and its {@code meta} is all of them that a decision can see, and only at a limit. */
    private void rerun(Fight fight, Plugins plugins) {
        Verdict after = new Verification(plugins).of(applyTo(fight));
        for (Fault fault : after.faults()) {
            if (!fault.check().equals(Fault.RERUN)) {
                throw new DamagedFight("It is not whole: " + fault.message());
            }
        }
        if (!after.faults().isEmpty()
                && new Verification(plugins)
                        .of(fight.match(), fight.rules(), fight::events)
                        .faults()
                        .isEmpty()) {
            obstacle = new Obstacle(
                    "size-limit",
                    "It met a limit on size at event %d, which it would not meet without their id and meta."
                            .formatted(after.faults().get(0).seq()));
        }
    }

    private void caveat(String sentence) {
        if (!caveats.contains(sentence)) {
            caveats.add(sentence);
        }
    }
}
