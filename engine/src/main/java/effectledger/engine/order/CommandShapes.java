package effectledger.engine.order;

import effectledger.engine.Limits;
import effectledger.engine.encoding.StoredSizes;
import effectledger.schemas.Authority;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Driver;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The fields that each type of command takes. Its public face is {@code CommandForm}. */
public final class CommandShapes {
    private static final List<String> COMMON = List.of("match", "seq", "tMicros", "type", "meta", "rolls", "nonce");
    private static final List<String> OF_A_SPEC =
            List.of("effect", "source", "level", "setByCaller", "tags", "ability", "duration", "grantTags");
    private static final List<String> OF_A_START =
            List.of("rules", "seed", "timers", "followUps", "tolerance", "startedAt", "gapWait");
    private static final List<String> OF_A_SPAWN =
            List.of("player", "archetype", "level", "attributes", "tags", "abilities", "salt");
    private static final List<String> OF_A_RECORDED_ADJUST =
            List.of("changes", "modifiers", "period", "stackCount", "inhibited", "duration", "tags", "grantTags");
    private static final List<String> SELECTORS = List.of("handle", "effect", "source", "matching");
    private static final List<Schema.Field> FIELDS = Command.getClassSchema().getFields();
    private static final Map<CommandType, Shape> SHAPES = new EnumMap<>(CommandType.class);

    private static final long OF_A_SPEC_BITS = bits(OF_A_SPEC);
    /** What the game can tell of a held spec only as it applies it. */
    private static final long OF_AN_APPLICATION_BITS = bits(List.of("duration", "tags", "grantTags"));

    private static final long ABSORB_BITS = bits(List.of("absorbed", "absorbedBy"));
    private static final long COMMITMENT_BIT = bits(List.of("commitment"));
    private static final long SELECTOR_BITS = bits(SELECTORS);

    /** The longs are bits, as in {@link Command#fieldsSet}. */
    private record Shape(List<String> fields, long required, long allowed, long gamesWord) {
        Shape with(List<String> ofTheGame) {
            List<String> all =
                    Stream.concat(fields.stream(), ofTheGame.stream()).toList();
            return new Shape(all, required, bits(all), bits(ofTheGame));
        }
    }

    static {
        for (CommandType type : CommandType.values()) {
            SHAPES.put(type, shapeOf(type).with(gamesWordOn(type)));
        }
    }

    private CommandShapes() {}

    public static List<String> fieldsOf(CommandType type) {
        return shape(type).fields();
    }

    public static Optional<String> problem(Command command) {
        return command.getCommitment() == null
                ? problemOnRecord(command)
                : Optional.of("only erasing makes a \"commitment\"; send \"player\", \"meta\" and a \"salt\" instead");
    }

    /** The same for a command that an event carries, which may have been erased. */
    public static Optional<String> problemOnRecord(Command command) {
        String problem = fieldProblem(command);
        if (problem == null) {
            problem = combinationProblem(command);
        }
        if (problem == null) {
            problem = CommandValues.rangeProblem(command);
        }
        return Optional.ofNullable(problem);
    }

    /** The first field of a well-formed command that only a recorded match takes, if it has one. */
    public static @Nullable String gamesWordIn(Command command) {
        long word = shape(command.getType()).gamesWord();
        if (command.getType() == CommandType.apply && command.getSpec() != null) {
            word |= OF_AN_APPLICATION_BITS;
        }
        long found = command.fieldsSet() & word;
        return found == 0 ? null : first(found);
    }

    /** The type or first field of a well-formed command that the first version of the semantics lacks, if any. */
    public static @Nullable String laterPartOf(Command command) {
        long later = command.fieldsSet() & ABSORB_BITS;
        return switch (command.getType()) {
            case set, signal, sync -> command.getType().name();
            case start -> command.getAuthority() == Authority.game ? "authority" : null;
            case adjust -> {
                long ofItsSpec = command.fieldsSet() & bits(List.of("level", "setByCaller"));
                yield ofItsSpec == 0 ? gamesWordIn(command) : first(ofItsSpec);
            }
            default -> later == 0 ? gamesWordIn(command) : first(later);
        };
    }

    private static Shape shapeOf(CommandType type) {
        return switch (type) {
            case start -> shape(List.of(), OF_A_START, "authority", "health", "deaths");
            case spawn -> shape(List.of("actor"), OF_A_SPAWN);
            case despawn -> shape(List.of("actor"), List.of());
            case apply -> shape(List.of("target"), OF_A_SPEC, "spec", "stacks", "handle", "absorbed", "absorbedBy");
            case makeSpec -> shape(List.of("spec", "effect"), OF_A_SPEC, "lifetime");
            case remove -> shape(List.of("target"), SELECTORS, "stacks");
            case period -> shape(List.of("target"), SELECTORS, "setByCaller", "absorbed", "absorbedBy");
            case expire -> shape(List.of("target"), SELECTORS);
            case adjust -> shape(List.of("target"), SELECTORS, "remaining", "level", "setByCaller");
            case tag, grant -> shape(List.of("actor"), List.of(), "add", "remove");
            case activate -> shape(List.of("actor", "ability"), List.of(), "targets", "level", "setByCaller", "tags");
            case observe -> shape(List.of("actor", "attribute", "value"), List.of(), "tolerance", "adopt", "base");
            case set -> shape(List.of("actor", "changes"), List.of(), "reason", "source");
            case signal -> shape(List.of("actor", "signal"), List.of(), "source", "effect");
            case sync ->
                shape(List.of("actor"), OF_A_SPAWN, "changes", "effects", "reason", "more", "noTags", "noAbilities");
            case advance -> shape(List.of(), List.of(), "frame");
            case end -> shape(List.of(), List.of(), "ifLastSeq");
            case unknown -> shape(List.of(), List.of());
        };
    }

    /** What a type takes beside those, which only a recorded match has a use for. */
    private static List<String> gamesWordOn(CommandType type) {
        return switch (type) {
            case spawn, tag -> List.of("changes");
            case apply ->
                List.of(
                        "changes",
                        "writes",
                        "modifiers",
                        "period",
                        "stackCount",
                        "inhibited",
                        "remaining",
                        "noTags",
                        "damage",
                        "healing");
            case period -> List.of("changes", "writes", "damage", "healing");
            case remove -> List.of("changes", "stackCount");
            case expire -> List.of("changes", "stackCount", "remaining");
            case adjust -> OF_A_RECORDED_ADJUST;
            default -> List.of();
        };
    }

    private static Shape shape(List<String> required, List<String> shared, String... own) {
        List<String> fields = new ArrayList<>(COMMON);
        fields.addAll(required);
        fields.addAll(shared);
        fields.addAll(List.of(own));
        return new Shape(fields.stream().distinct().toList(), bits(required), bits(fields), 0);
    }

    private static long bits(List<String> names) {
        return FIELDS.stream()
                .filter(field -> names.contains(field.name()))
                .mapToLong(field -> 1L << field.pos())
                .sum();
    }

    /** The name of the field with the lowest of the bits. */
    private static String first(long fields) {
        return FIELDS.get(Long.numberOfTrailingZeros(fields)).name();
    }

    private static Shape shape(CommandType type) {
        return Objects.requireNonNull(SHAPES.get(type));
    }

    private static @Nullable String fieldProblem(Command command) {
        CommandType type = command.getType();
        if (type == CommandType.unknown) {
            return "its type is not one that this version of the ledger knows";
        }
        if (StoredSizes.of(command) > Limits.COMMAND_BYTES) {
            return "it is larger than the limit of 64 KiB for a command"
                    + (type == CommandType.sync ? "; send it in parts, each but the last with \"more\": true" : "");
        }
        Shape shape = shape(type);
        boolean erasable = type == CommandType.spawn || type == CommandType.sync;
        long set = erasable ? command.fieldsSet() & ~COMMITMENT_BIT : command.fieldsSet();
        if ((shape.required() & ~set) != 0) {
            return "%s needs the field \"%s\"".formatted(type, first(shape.required() & ~set));
        }
        if ((set & ~shape.allowed()) != 0) {
            return "%s has no field \"%s\"; leave it out".formatted(type, first(set & ~shape.allowed()));
        }
        return CommandValues.problem(command);
    }

    private static @Nullable String combinationProblem(Command command) {
        if ((command.getSeq() == null) == (command.getIfLastSeq() == null)) {
            return command.getSeq() == null
                    ? "it needs the field \"seq\": 1, 2, 3 within the match"
                    : "end takes \"seq\" or \"ifLastSeq\", not both";
        }
        return switch (command.getType()) {
            case apply -> command.getSpec() == null ? effectProblem(command) : heldSpecProblem(command);
            case adjust ->
                command.getRemaining() == null && laterPartOf(command) == null
                        ? "adjust needs the field \"remaining\", \"level\" or \"setByCaller\""
                        : selectorProblem(command);
            case remove, period, expire -> selectorProblem(command);
            case start -> startProblem(command);
            case sync -> emptyListProblem(command);
            default -> null;
        };
    }

    private static @Nullable String selectorProblem(Command command) {
        return (command.fieldsSet() & SELECTOR_BITS) != 0
                ? null
                : command.getType() + " needs one or more of \"handle\", \"effect\", \"source\", \"matching\"";
    }

    private static @Nullable String startProblem(Command start) {
        if (start.getAuthority() == Authority.game) {
            return start.getTimers() == Driver.ledger || start.getFollowUps() == Driver.ledger
                    ? "with \"authority\": \"game\" the game reports timers and follow-ups; leave out \"timers\" and \"followUps\""
                    : null;
        }
        if (start.getRules() == null) {
            return "start needs the field \"rules\", or \"authority\": \"game\" to record a match without any";
        }
        return start.getHealth() == null && start.getDeaths() == null
                ? null
                : "\"health\" and \"deaths\" are for a recorded match; add \"authority\": \"game\", or leave them out";
    }

    private static @Nullable String emptyListProblem(Command sync) {
        if (sync.getNoTags() && !sync.getTags().isEmpty()) {
            return "sync takes \"tags\" or \"noTags\", not both";
        }
        return sync.getNoAbilities() && !sync.getAbilities().isEmpty()
                ? "sync takes \"abilities\" or \"noAbilities\", not both"
                : null;
    }

    private static @Nullable String effectProblem(Command command) {
        return command.getEffect() == null ? "apply needs the field \"effect\" or \"spec\"" : null;
    }

    private static @Nullable String heldSpecProblem(Command command) {
        long misplaced = command.fieldsSet() & OF_A_SPEC_BITS & ~OF_AN_APPLICATION_BITS;
        return misplaced == 0
                ? null
                : "apply with \"spec\" takes no \"%s\"; give it to makeSpec".formatted(first(misplaced));
    }
}
