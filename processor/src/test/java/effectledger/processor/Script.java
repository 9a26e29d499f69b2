package effectledger.processor;

import effectledger.engine.Commands;
import effectledger.formats.rules.RulesReader;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Rules;
import effectledger.testkit.Checkout;
import java.util.ArrayList;
import java.util.List;

/** A match's commands, numbered as they are added, under the rules in {@code skirmish.yaml}. */
final class Script {
    private final String match;
    private final List<Command> commands = new ArrayList<>();
    private long tMicros;

    Script(String match) {
        this(match, "skirmish");
    }

    Script(String match, String rules) {
        this.match = match;
        add(CommandType.start).setRules(rules);
    }

    /** A fresh copy of the rules. */
    static Rules rules() {
        return RulesReader.read(Checkout.ROOT.resolve("processor/src/test/resources/skirmish.yaml"))
                .rules();
    }

    /** Two players, lasting effects, a kept spec, a finding and a death, all within four seconds. It is left open. */
    static Script fight(String match) {
        Script script = new Script(match).spawn("orc").spawn("elf");
        Command keep = script.add(CommandType.makeSpec);
        keep.setSpec("trap");
        keep.setEffect("Slow");
        script.apply("Slow", "elf").apply("Burn", "orc");
        for (int hit = 0; hit < 10; hit++) {
            script.after(0.3).apply("Hit", "orc");
        }
        script.observe("elf", "Health", 500);
        Command spring = script.add(CommandType.apply);
        spring.setSpec("trap");
        spring.setTarget("orc");
        return script;
    }

    Script after(double seconds) {
        tMicros += Math.round(seconds * 1e6);
        return this;
    }

    Script spawn(String actor) {
        Command spawn = add(CommandType.spawn);
        spawn.setActor(actor);
        spawn.setPlayer("player-" + actor);
        return this;
    }

    Script despawn(String actor) {
        add(CommandType.despawn).setActor(actor);
        return this;
    }

    Script apply(String effect, String target) {
        Command apply = add(CommandType.apply);
        apply.setEffect(effect);
        apply.setTarget(target);
        return this;
    }

    Script by(String source) {
        commands.get(commands.size() - 1).setSource(source);
        return this;
    }

    Script remove(String effect, String target) {
        Command remove = add(CommandType.remove);
        remove.setEffect(effect);
        remove.setTarget(target);
        return this;
    }

    Script observe(String actor, String attribute, float value) {
        Command observe = add(CommandType.observe);
        observe.setActor(actor);
        observe.setAttribute(attribute);
        observe.setValue(value);
        return this;
    }

    Script end() {
        add(CommandType.end);
        return this;
    }

    List<Command> all() {
        return List.copyOf(commands);
    }

    /** The commands from one seq to another, both included. */
    List<Command> seqs(int first, int last) {
        return all().subList(first - 1, last);
    }

    List<Command> from(int firstSeq) {
        return seqs(firstSeq, commands.size());
    }

    Command seq(int seq) {
        return commands.get(seq - 1);
    }

    private Command add(CommandType type) {
        Command command = Commands.of(match, type);
        command.setSeq(commands.size() + 1L);
        command.setTMicros(tMicros);
        commands.add(command);
        return command;
    }
}
