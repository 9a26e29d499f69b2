package effectledger.cli.remote;

import effectledger.schemas.Rules;
import effectledger.server.answers.Parameters;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificDatumWriter;

/** Rules on their way to a server. They go resolved, as Avro, because the server cannot see the files they include. */
public final class RulesUpload {
    private RulesUpload() {}

    /** Stores a version, and returns the server's account of it. */
    public static String publish(Server server, Rules rules) {
        return server.post("/v1/rules", Parameters.none(), body(rules));
    }

    static Server.Body body(Rules rules) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            new SpecificDatumWriter<>(Rules.class)
                    .write(rules, EncoderFactory.get().directBinaryEncoder(bytes, null));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Server.Body("avro/binary", bytes);
    }
}
