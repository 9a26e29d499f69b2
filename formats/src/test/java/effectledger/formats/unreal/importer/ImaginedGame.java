package effectledger.formats.unreal.importer;

import effectledger.engine.Decider;
import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.schemas.AbilityRule;
import effectledger.schemas.ArchetypeRule;
import effectledger.schemas.AttributeRule;
import effectledger.schemas.Bound;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Driver;
import effectledger.schemas.EffectRule;
import effectledger.schemas.Event;
import effectledger.schemas.ExecutionRule;
import effectledger.schemas.Lifespan;
import effectledger.schemas.MagnitudeRule;
import effectledger.schemas.ModifierRule;
import effectledger.schemas.Op;
import effectledger.schemas.OutputRule;
import effectledger.schemas.Rules;
import effectledger.schemas.Scalable;
import effectledger.schemas.Side;
import effectledger.testkit.recorded.GameReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A game that an import could have come from. Wherever the import says {@code reported}, it has code that the rules
 * know nothing of. The ledger plays it, and reports the play as the game would.
 */
final class ImaginedGame {
    private static final int COMMANDS = 150;
    private static final String ONLY_IN_CODE = "OnlyInCode";
    private static final List<String> ACTORS = List.of("hero", "rival", "crate");

    private final Rules rules;
    private final Random random;
    private final Map<String, Float> setByCaller = new TreeMap<>();

    ImaginedGame(Rules imported, long seed) {
        rules = Rules.newBuilder(imported).build();
        random = new Random(seed);
        rules.getAttributes().stream().filter(AttributeRule::getReported).forEach(ImaginedGame::clamp);
        rules.getExecutions().stream().filter(ExecutionRule::getReported).forEach(this::fillIn);
        rules.getEffects().forEach(this::fillIn);
        rules.getAttributes()
                .add(AttributeRule.newBuilder().setName(ONLY_IN_CODE).build());
        rules.getArchetypes().add(crate());
    }

    List<Command> record() {
        List<Command.Builder> commands =
                new ArrayList<>(List.of(command(CommandType.start).setRules(rules.getName())));
        ACTORS.forEach(actor -> commands.add(spawn(actor)));
        Stream.generate(this::next).limit(COMMANDS).forEach(commands::add);

        List<Event> events = new ArrayList<>();
        Decider decider = new Decider(Rulebook.compile(rules, Plugins.none()), new MatchState());
        long seq = 0;
        for (Command.Builder command : commands) {
            decider.decide(command.setSeq(++seq).setTMicros(seq * 130_000).build(), events::add);
        }
        return GameReport.of(rules, Driver.ledger, events).stream()
                .map(GameReport.Told::command)
                .toList();
    }

    private static void clamp(AttributeRule attribute) {
        attribute.setMin(new Bound(0f, null));
        attribute.setMax(new Bound(90f, null));
    }

    private void fillIn(ExecutionRule execution) {
        execution.setReported(false);
        execution.setOutputs(List.of(
                new OutputRule(anyAttribute(), Op.AddBase, "-10 * random()", Side.target),
                new OutputRule(ONLY_IN_CODE, Op.AddBase, "1", Side.target)));
    }

    private void fillIn(EffectRule effect) {
        if (effect.getReported()) {
            effect.getModifiers().add(new ModifierRule(anyAttribute(), Op.AddBase, constant(), 0, null));
            effect.setRequireToApply(null);
            effect.setStacking(null);
            if (effect.getLifespan() != Lifespan.instant || mayLast(effect)) {
                effect.setLifespan(Lifespan.timed);
                effect.setDuration(null);
                effect.setDurationMicros(700_000L);
            }
        }
        Stream.concat(
                        effect.getModifiers().stream().map(ModifierRule::getMagnitude),
                        Stream.of(effect.getDuration(), effect.getChance()))
                .filter(Objects::nonNull)
                .forEach(this::fillIn);
    }

    private boolean mayLast(EffectRule effect) {
        return effect.getExecutions().isEmpty()
                && rules.getAbilities().stream()
                        .noneMatch(ability -> effect.getName().equals(ability.getCost()));
    }

    private void fillIn(MagnitudeRule magnitude) {
        if (magnitude.getReported()) {
            magnitude.setReported(false);
            magnitude.setScalable(constant().getScalable());
        } else if (magnitude.getSetByCaller() != null) {
            setByCaller.put(magnitude.getSetByCaller(), 1f + random.nextInt(5));
        }
    }

    private MagnitudeRule constant() {
        return MagnitudeRule.newBuilder()
                .setScalable(new Scalable(1f + random.nextInt(5), null))
                .build();
    }

    /** It has only one of the attribute sets, so modifiers of the others pass it by. */
    private ArchetypeRule crate() {
        return ArchetypeRule.newBuilder()
                .setName("crate")
                .setSets(List.of(any(rules.getAttributes().stream()
                        .map(AttributeRule::getAttributeSet)
                        .filter(Objects::nonNull))))
                .build();
    }

    private Command.Builder spawn(String actor) {
        Command.Builder spawn = command(CommandType.spawn).setActor(actor).setPlayer(actor);
        if (actor.equals("crate")) {
            return spawn.setArchetype("crate");
        }
        Map<String, Float> bases = new TreeMap<>();
        rules.getAttributes().forEach(attribute -> bases.put(attribute.getName(), 40f + random.nextInt(50)));
        return spawn.setAttributes(bases)
                .setAbilities(
                        rules.getAbilities().stream().map(AbilityRule::getName).toList());
    }

    private Command.Builder next() {
        String actor = any(ACTORS.stream());
        String effect = any(rules.getEffects().stream().map(EffectRule::getName));
        List<String> tag = List.of(any(rules.getTags().stream()));
        return switch (random.nextInt(8)) {
            case 0 -> command(CommandType.tag).setActor(actor).setAdd(tag);
            case 1 -> command(CommandType.tag).setActor(actor).setRemove(tag);
            case 2 -> command(CommandType.remove).setTarget(actor).setEffect(effect);
            case 3 ->
                command(CommandType.activate)
                        .setActor(actor)
                        .setAbility(any(rules.getAbilities().stream().map(AbilityRule::getName)))
                        .setSetByCaller(setByCaller);
            default ->
                command(CommandType.apply)
                        .setEffect(effect)
                        .setSource(any(ACTORS.stream()))
                        .setTarget(actor)
                        .setLevel(1f + random.nextInt(4))
                        .setSetByCaller(setByCaller);
        };
    }

    private String anyAttribute() {
        return any(rules.getAttributes().stream().map(AttributeRule::getName));
    }

    private String any(Stream<String> names) {
        List<String> all = names.toList();
        return all.get(random.nextInt(all.size()));
    }

    private static Command.Builder command(CommandType type) {
        return Command.newBuilder().setMatch("m").setType(type);
    }
}
