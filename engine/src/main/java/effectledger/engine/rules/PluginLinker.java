package effectledger.engine.rules;

import effectledger.engine.InvalidRules;
import effectledger.engine.Plugins;
import effectledger.engine.plugin.Calculation;
import effectledger.engine.plugin.ExecutionCalculation;
import effectledger.engine.plugin.MagnitudeCalculation;
import effectledger.engine.plugin.Reading;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Binds the plug-ins that rules name, and turns a plug-in's failure into a finding in its own match. That includes
 * checked exceptions, which one written in Kotlin or Scala can throw.
 */
final class PluginLinker {
    private final Plugins plugins;
    private final CompiledRulebook book;
    private final Map<String, String> versions = new TreeMap<>();
    private final Set<String> missing = new TreeSet<>();

    PluginLinker(Plugins plugins, CompiledRulebook book) {
        this.plugins = plugins;
        this.book = book;
    }

    Map<String, String> versions() {
        return Collections.unmodifiableMap(versions);
    }

    List<String> missing() {
        return List.copyOf(missing);
    }

    Calculator magnitude(String name, InputsUsed inputsUsed) {
        MagnitudeCalculation plugin = find(MagnitudeCalculation.class, name);
        if (plugin == null) {
            return scope -> scope.pluginFailed(name + " is not installed");
        }
        Map<Reading, CompiledRead> reads = declaredReads(plugin, inputsUsed);
        return scope -> {
            try {
                return plugin.magnitude(new PluginInputs(scope, book, reads));
            } catch (Exception | LinkageError | StackOverflowError | AssertionError failure) {
                return scope.pluginFailed(describe(name, failure));
            } finally {
                scope.pluginReturned();
            }
        };
    }

    BiConsumer<CalculationScope, ExecutionResult> execution(String name, InputsUsed inputsUsed) {
        ExecutionCalculation plugin = find(ExecutionCalculation.class, name);
        if (plugin == null) {
            return (scope, result) -> scope.pluginFailed(name + " is not installed");
        }
        Map<Reading, CompiledRead> reads = declaredReads(plugin, inputsUsed);
        return (scope, result) -> {
            try {
                plugin.execute(new PluginInputs(scope, book, reads), new PluginOutputs(scope, book, result));
            } catch (Exception | LinkageError | StackOverflowError | AssertionError failure) {
                result.clear();
                scope.pluginFailed(describe(name, failure));
            } finally {
                scope.pluginReturned();
            }
        };
    }

    private <T extends Calculation> @Nullable T find(Class<T> kind, String name) {
        T plugin = plugins.find(kind, name).orElse(null);
        if (plugin == null) {
            missing.add(name);
        } else {
            versions.put(plugin.name(), plugin.version());
        }
        return plugin;
    }

    private Map<Reading, CompiledRead> declaredReads(Calculation plugin, InputsUsed inputsUsed) {
        // Nothing says whether it asks for tags, so it is computed again whenever they change.
        inputsUsed.situation = true;
        inputsUsed.countsEffects = true;
        Map<Reading, CompiledRead> reads = new HashMap<>();
        for (Reading reading : plugin.reads()) {
            CompiledRead read = new CompiledRead(
                    reading.side(),
                    book.attributes.get(reading.attribute()),
                    reading.snapshot(),
                    reading.use(),
                    MagnitudeCompiler.channel(reading.channel()));
            reads.put(reading, read);
            inputsUsed.reads.add(read);
        }
        return reads;
    }

    /** The text enters the chain, so it leaves out messages that the JVM words differently from run to run. */
    private static String describe(String name, Throwable failure) {
        return failure instanceof InvalidRules misuse
                ? name + ": " + misuse.getMessage()
                : name + " threw " + failure.getClass().getName();
    }
}
