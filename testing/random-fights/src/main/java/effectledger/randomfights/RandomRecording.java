package effectledger.randomfights;

import effectledger.schemas.Authority;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Op;
import effectledger.schemas.ReportedAbsorb;
import effectledger.schemas.ReportedChange;
import effectledger.schemas.ReportedEffect;
import effectledger.schemas.ReportedModifier;
import effectledger.schemas.ReportedWrite;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The word of a careless game: well formed, but with names in any letter case, handles that were never given, syncs
 * that never end and values that follow from nothing. Some of its names are those of {@link RandomFight}'s rules.
 */
public final class RandomRecording {
    private static final List<String> ACTORS = List.of("a", "b", "c", "d");
    private static final List<CommandType> TYPES =
            List.copyOf(EnumSet.complementOf(EnumSet.of(CommandType.unknown, CommandType.start, CommandType.end)));
    private static final List<CommandType> CORRECTIONS = List.of(CommandType.set, CommandType.signal, CommandType.sync);

    private final Chance chance;

    private RandomRecording(long seed) {
        chance = new Chance(seed);
    }

    /** A recorded match with no rules, from its start to its end. */
    public static List<Command> of(String match, long seed, int length) {
        RandomRecording game = new RandomRecording(seed);
        List<Command.Builder> commands = new ArrayList<>();
        commands.add(command(CommandType.start).setAuthority(Authority.game).setHealth(List.of("Shield", "Health")));
        while (commands.size() < length - 1) {
            commands.add(game.next(game.chance.oneIn(3) ? CommandType.apply : game.chance.among(TYPES)));
        }
        commands.add(command(CommandType.end));
        for (int i = 0; i < length; i++) {
            commands.get(i).setMatch(match).setTMicros(i / 3 * 250_000L);
        }
        return numbered(commands);
    }

    /** A fight that the ledger decides, into which the game puts {@code set}, {@code signal} and {@code sync}. */
    public static List<Command> correcting(RandomFight fight, long seed) {
        RandomRecording game = new RandomRecording(seed);
        List<Command.Builder> commands = new ArrayList<>();
        for (Command command : fight.commands()) {
            if (!commands.isEmpty() && game.chance.oneIn(4)) {
                commands.add(game.next(game.chance.among(CORRECTIONS)).setMatch(fight.match()));
            }
            commands.add(Command.newBuilder(command));
        }
        return numbered(commands);
    }

    private static List<Command> numbered(List<Command.Builder> commands) {
        List<Command> numbered = new ArrayList<>();
        commands.forEach(
                command -> numbered.add(command.setSeq(numbered.size() + 1L).build()));
        return numbered;
    }

    private Command.Builder next(CommandType type) {
        Command.Builder command = command(type);
        return switch (type) {
            case spawn -> command.setActor(actor()).setChanges(changes()).setTags(tags());
            case despawn -> command.setActor(actor());
            case apply -> chance.oneIn(2) ? hit(application(command)) : lasting(application(command));
            case makeSpec -> command.setSpec("bolt").setEffect(effect()).setSource(actor());
            case period -> hit(command.setTarget(actor()).setHandle(handle()));
            case adjust -> lasting(command.setTarget(actor())).setRemaining(1.5);
            case expire, remove ->
                (chance.oneIn(2) ? command.setHandle(handle()) : command.setEffect(effect()))
                        .setTarget(actor())
                        .setStackCount(chance.maybe(3, () -> chance.below(3)))
                        .setChanges(chance.maybe(2, this::changes));
            case tag -> command.setActor(actor()).setAdd(tags()).setRemove(tags());
            case grant -> command.setActor(actor()).setAdd(List.of(anyCase("Strike")));
            case activate -> command.setActor(actor()).setAbility(anyCase("Strike"));
            case observe -> command.setActor(actor()).setAttribute(attribute()).setValue(chance.number());
            case set -> command.setActor(actor()).setChanges(changes()).setSource(chance.maybe(2, this::actor));
            case signal -> command.setActor(actor()).setSignal("Event.Taunt").setEffect(chance.maybe(2, this::effect));
            case sync -> sync(command.setActor(actor()));
            default -> command;
        };
    }

    private Command.Builder application(Command.Builder apply) {
        return (chance.oneIn(10)
                        ? apply.setSpec("bolt")
                        : apply.setEffect(effect()).setSource(actor()))
                .setTarget(actor());
    }

    private Command.Builder hit(Command.Builder command) {
        return command.setChanges(changes())
                .setWrites(chance.maybe(2, () -> chance.upTo(2, this::write)))
                .setDamage(chance.maybe(3, this::amount))
                .setHealing(chance.maybe(6, this::amount))
                .setAbsorbed(chance.maybe(4, this::amount))
                .setAbsorbedBy(chance.maybe(6, () -> List.of(new ReportedAbsorb("Ward", actor(), amount()))));
    }

    private Command.Builder lasting(Command.Builder command) {
        return command.setHandle(handle())
                .setChanges(chance.maybe(2, this::changes))
                .setModifiers(modifiers())
                .setTags(tags())
                .setGrantTags(tags())
                .setDuration(chance.maybe(2, () -> chance.below(5) - 1.0))
                .setPeriod(chance.maybe(3, () -> chance.below(3) / 2.0))
                .setStackCount(chance.maybe(3, () -> 1 + chance.below(3)))
                .setInhibited(chance.maybe(3, () -> chance.oneIn(2)));
    }

    private Command.Builder sync(Command.Builder sync) {
        List<ReportedEffect> effects = new ArrayList<>();
        for (int handle = chance.below(4); handle > 0; handle--) {
            effects.add(ReportedEffect.newBuilder()
                    .setEffect(effect())
                    .setHandle("h" + handle)
                    .setSource(chance.maybe(2, this::actor))
                    .setModifiers(modifiers())
                    .setGrantTags(chance.maybe(2, this::tags))
                    .setRemaining(chance.maybe(2, () -> chance.below(8) / 2.0))
                    .setStackCount(chance.maybe(3, () -> 2))
                    .build());
        }
        List<String> tags = tags();
        return sync.setEffects(chance.oneIn(3) ? null : effects)
                .setChanges(chance.maybe(2, this::changes))
                .setTags(tags)
                .setNoTags(tags.isEmpty() && chance.oneIn(2))
                .setNoAbilities(chance.oneIn(4))
                .setPlayer(chance.maybe(4, () -> "player-" + actor()))
                .setMeta(chance.oneIn(4) ? Map.of("name", "Name " + actor()) : Map.of())
                .setMore(chance.oneIn(3));
    }

    private List<ReportedChange> changes() {
        return chance.upTo(3, () -> {
            Float current = chance.maybe(3, chance::number);
            Float base = current != null && chance.oneIn(2) ? null : chance.number();
            return new ReportedChange(attribute(), base, current, chance.maybe(6, this::actor));
        });
    }

    private ReportedWrite write() {
        return new ReportedWrite(attribute(), chance.among(Op.values()), chance.number(), chance.maybe(6, this::actor));
    }

    private @Nullable List<ReportedModifier> modifiers() {
        return chance.maybe(2, () -> chance.upTo(2, this::modifier));
    }

    private ReportedModifier modifier() {
        return new ReportedModifier(attribute(), chance.among(Op.values()), chance.number(), chance.below(3));
    }

    private List<String> tags() {
        return chance.upTo(2, () -> anyCase(chance.among(RandomRules.TAGS)));
    }

    private float amount() {
        return Math.abs(chance.number());
    }

    private String actor() {
        return chance.among(ACTORS);
    }

    private String handle() {
        return "h" + chance.below(4);
    }

    private String effect() {
        return anyCase("E" + (chance.oneIn(2) ? 0 : chance.below(RandomRules.EFFECTS + 2)));
    }

    private String attribute() {
        return anyCase(chance.oneIn(8) ? "Luck" : chance.oneIn(2) ? "Health" : chance.among(RandomRules.STATS));
    }

    private String anyCase(String name) {
        return chance.oneIn(3) ? name.toLowerCase(Locale.ROOT) : name;
    }

    private static Command.Builder command(CommandType type) {
        return Command.newBuilder().setType(type);
    }
}
