package effectledger.plumbing.upgrade;

import effectledger.engine.CommandForm;
import effectledger.engine.Rulebook;
import effectledger.engine.Semantics;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.Rules;
import effectledger.schemas.binary.BinaryRecord;
import effectledger.schemas.kafka.ReleasedSchemas;
import effectledger.schemas.kafka.StoreCodec;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What the instances of a ledger may accept and store: at level N, only what release N understands. That follows from
 * the release's schemas, so a field or symbol that is appended to the IDL is held back with no more said. Immutable.
 */
public final class FeatureLevel {
    /** The semantics version of each earlier release, oldest first. Work on the next release begins by adding one. */
    private static final List<Semantics> EARLIER_SEMANTICS = List.of(Semantics.V1);

    /** All that this version can do. */
    public static final FeatureLevel LATEST =
            new FeatureLevel(EARLIER_SEMANTICS.size() + 1, Semantics.NEWEST, null, UnaryOperator.identity());

    private final int number;
    private final Semantics semantics;
    private final @Nullable Additions additions;
    private final UnaryOperator<byte[]> storedForm;

    private FeatureLevel(
            int number, Semantics semantics, @Nullable Additions additions, UnaryOperator<byte[]> storedForm) {
        this.number = number;
        this.semantics = semantics;
        this.additions = additions;
        this.storedForm = storedForm;
    }

    /** A level from 1 to that of {@link #LATEST}. */
    public static FeatureLevel of(int number) {
        return number == LATEST.number ? LATEST : earlier(number, ReleasedSchemas.of(number));
    }

    static FeatureLevel earlier(int number, List<Schema> schemas) {
        return new FeatureLevel(
                number, EARLIER_SEMANTICS.get(number - 1), new Additions(schemas), StoreCodec.rewritingAs(schemas));
    }

    public int number() {
        return number;
    }

    public boolean isLatest() {
        return additions == null;
    }

    /** Whether the first release may still take over a partition. For what its schemas do not tell. */
    public boolean isFirst() {
        return number == 1;
    }

    /** The semantics version that a new match starts with. */
    public Semantics semantics() {
        return semantics;
    }

    public boolean allows(BinaryRecord record) {
        return laterPartOf(record) == null;
    }

    private @Nullable String laterPartOf(BinaryRecord record) {
        String later = additions == null ? null : additions.firstIn(record);
        // The schemas do not tell what the text of a formula holds.
        return later == null && isFirst() && record instanceof Rules rules
                ? Rulebook.laterPartOf(rules).orElse(null)
                : later;
    }

    /** Whether a processor at this level can have written an event. */
    public boolean couldHaveGiven(Event event) {
        return allows(event) && (event.getTerms() == null || event.getTerms().getSemantics() <= semantics.number());
    }

    /** Why a record cannot be taken at this level, and what to do, if it cannot. */
    public Optional<String> objection(BinaryRecord record) {
        String later = laterPartOf(record);
        if (later == null && isFirst() && record instanceof Command command) {
            // The schemas do not tell of a released field on a type that did not take it.
            later = CommandForm.laterPartOf(command).orElse(null);
        }
        return Optional.ofNullable(later).map(path -> notOn("\"" + path + "\""));
    }

    /** The words of an {@link #objection} to anything that is new. */
    public static String notOn(String what) {
        return what + " is new in this version, and the ledger has not turned it on. Do without it, or have the"
                + " operator upgrade every instance and then run `ledger upgrade`";
    }

    /** Clears the later fields that clients add unasked, as a released instance does. It changes the record. */
    public void dropUnasked(BinaryRecord record) {
        if (additions != null) {
            additions.dropFrom(record);
        }
    }

    /** A store's value as every instance can read it. */
    public byte[] stored(byte[] value) {
        return storedForm.apply(value);
    }
}
