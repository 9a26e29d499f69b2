package effectledger.engine;

import effectledger.engine.formula.LaterFormulas;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.engine.rules.NoRules;
import effectledger.schemas.Rules;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One version of the rules, compiled. It is immutable, and one serves any number of matches and threads. */
public final class Rulebook {
    /**
     * The number of the newest semantics. A compiler copies a constant into its callers, where it goes stale, so prefer
     * {@link Semantics#NEWEST}.
     */
    public static final int SEMANTICS = 2;

    /** The built-in rules, named {@code none}, which declare nothing. They serve a recorded match that names no rules. */
    public static final Rulebook EMPTY = new Rulebook(NoRules.BOOK);

    final CompiledRulebook compiled;

    private Rulebook(CompiledRulebook compiled) {
        this.compiled = compiled;
    }

    /**
     * Compiles rules from any source; do not change the model afterwards. A plug-in that is absent is no fault here:
     * see {@link #missingPlugins}.
     *
     * @throws InvalidRules at the first fault
     */
    public static Rulebook compile(Rules model, Plugins plugins) {
        return new Rulebook(CompiledRulebook.compile(model, plugins));
    }

    /** The SHA-256 of the rules' {@link Canonical} encoding, in hex: the identity of a version. */
    public static String hashOf(Rules model) {
        return CompiledRulebook.hashOf(model);
    }

    /** Whether a hash is that of {@link #EMPTY}, as in the terms of a match that has no rules. */
    public static boolean isEmpty(String rulesHash) {
        return rulesHash.equals(EMPTY.hash());
    }

    /** The first function or operator in the rules' formulas that the first release lacks, if there is one. */
    public static Optional<String> laterPartOf(Rules model) {
        return Optional.ofNullable(LaterFormulas.firstIn(model));
    }

    /** What it was compiled from. */
    public Rules model() {
        return compiled.model();
    }

    /** See {@link #hashOf}. */
    public String hash() {
        return compiled.hash();
    }

    /** The version of each plug-in that the rules name and that was found, by name. */
    public Map<String, String> plugins() {
        return compiled.plugins();
    }

    /** The plug-ins that the rules name and that were not found. Each use of one is the finding plugin-failed. */
    public List<String> missingPlugins() {
        return compiled.missingPlugins();
    }
}
