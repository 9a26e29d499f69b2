package effectledger.schemas.kafka;

import org.apache.avro.specific.AvroGenerated;
import org.apache.avro.specific.SpecificRecordBase;
import org.apache.avro.util.ClassSecurityValidator;

/**
 * The base of every generated record. Avro instantiates only classes that it has been told to trust, even to fill in a
 * builder's default, so the first use of any record tells it to trust the ledger's generated classes.
 */
public abstract class TrustedRecord extends SpecificRecordBase {
    private static final long serialVersionUID = 1L;

    static {
        ClassSecurityValidator.setGlobal(ClassSecurityValidator.composite(
                ClassSecurityValidator.getGlobal(),
                type -> type.getName().startsWith("effectledger.") && type.isAnnotationPresent(AvroGenerated.class)));
    }

    protected TrustedRecord() {}
}
