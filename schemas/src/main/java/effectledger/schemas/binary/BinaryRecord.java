package effectledger.schemas.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.avro.specific.AvroGenerated;
import org.apache.avro.specific.SpecificRecordBase;
import org.apache.avro.util.ClassSecurityValidator;

/**
 * The base of every generated record: how it is written and read without a walk over its schema.
 *
 * <p>Avro instantiates only classes that it has been told to trust, even to fill in a builder's default, so the first
 * use of any record tells it to trust the ledger's generated classes.
 */
public abstract class BinaryRecord extends SpecificRecordBase {
    private static final long serialVersionUID = 1L;

    static {
        ClassSecurityValidator.setGlobal(ClassSecurityValidator.composite(
                ClassSecurityValidator.getGlobal(),
                type -> type.getName().startsWith("effectledger.") && type.isAnnotationPresent(AvroGenerated.class)));
    }

    protected BinaryRecord() {}

    /** A bit for each field that is neither null nor at its default, the first field's being the lowest. */
    public abstract long fieldsSet();

    /** Appends it in Avro's binary encoding. */
    public abstract void writeTo(Output out);

    /** Appends some of the {@link #fieldsSet} in the canonical encoding, which hashes cover. */
    public abstract void writeCanonical(Output out, long fields);

    /** A new record of the same class, with no field set. */
    public abstract BinaryRecord another();

    /** Fills in a new record. Call {@link Input#read} instead. */
    public abstract void readFrom(Input in);

    /** A map's entries in their canonical order: by the UTF-8 bytes of their keys. */
    protected static <V> Collection<Map.Entry<String, V>> sorted(Map<String, V> map) {
        if (map.size() == 1) {
            return map.entrySet();
        }
        List<Map.Entry<String, V>> entries = new ArrayList<>(map.entrySet());
        entries.sort(Map.Entry.comparingByKey(
                (first, second) -> Arrays.compareUnsigned(first.getBytes(UTF_8), second.getBytes(UTF_8))));
        return entries;
    }
}
