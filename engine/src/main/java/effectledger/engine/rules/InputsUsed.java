package effectledger.engine.rules;

import effectledger.schemas.Side;
import effectledger.schemas.Use;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a calculation may ask for, on any branch. It is gathered while compiling. */
public final class InputsUsed {
    final Set<CompiledRead> reads = new LinkedHashSet<>();
    /** Whether it may ask of the target's tags or instances, or of its own stacks. */
    boolean situation;

    boolean sourceTags;
    boolean sourceStacks;
    boolean draws;
    boolean countsEffects;
    /** Whether some of it is game code, which the rules cannot compute. */
    boolean gameCode;

    void addAll(InputsUsed other) {
        reads.addAll(other.reads);
        situation |= other.situation;
        sourceTags |= other.sourceTags;
        sourceStacks |= other.sourceStacks;
        draws |= other.draws;
        countsEffects |= other.countsEffects;
        gameCode |= other.gameCode;
    }

    public Collection<CompiledRead> reads() {
        return Collections.unmodifiableSet(reads);
    }

    public boolean draws() {
        return draws;
    }

    /** Whether it may count an actor's instances or their stacks. */
    public boolean countsEffects() {
        return countsEffects;
    }

    /** Whether any lasting effect could change the result. */
    public boolean dependsOnEffects() {
        return !reads.isEmpty() || situation || sourceTags;
    }

    List<CompiledRead> liveReads() {
        return reads.stream().filter(read -> !read.snapshot()).toList();
    }

    List<Attribute> snapshots(Side side) {
        return reads.stream()
                .filter(read -> read.side() == side && read.snapshot())
                .map(CompiledRead::attribute)
                .distinct()
                .toList();
    }

    /** A read under {@code when} modifiers is judged on the reader's tags, so it moves with them too. */
    boolean movesWithSituation() {
        return situation
                || liveReads().stream()
                        .anyMatch(read -> read.use() != Use.base && read.attribute().hasConditionalModifiers);
    }
}
