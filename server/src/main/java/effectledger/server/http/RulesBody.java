package effectledger.server.http;

import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.formats.rules.LoadedRules;
import effectledger.formats.rules.RulesReader;
import effectledger.schemas.Rules;
import io.javalin.http.HttpStatus;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificDatumWriter;

/** Rules in the body of a request: text as people write it, or the resolved model in Avro's binary encoding. */
final class RulesBody {
    static final String USUAL_TYPE = "application/yaml";

    private RulesBody() {}

    /** Gives only rules that this server can run. */
    static LoadedRules read(Call call) throws IOException {
        byte[] body = call.body(USUAL_TYPE);
        LoadedRules loaded = call.contentType().equals(Call.AVRO)
                ? new LoadedRules(decode(body), List.of())
                : RulesReader.readText("rules", body);
        Rulebook book = Rulebook.compile(loaded.rules(), Plugins.discover());
        if (!book.missingPlugins().isEmpty()) {
            throw new Problem(
                    HttpStatus.BAD_REQUEST,
                    "The rules need plug-ins that this server lacks: " + String.join(", ", book.missingPlugins())
                            + ". Put them on its class path.");
        }
        return loaded;
    }

    static byte[] encode(Rules rules) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new SpecificDatumWriter<>(Rules.class).write(rules, EncoderFactory.get().directBinaryEncoder(bytes, null));
        return bytes.toByteArray();
    }

    private static Rules decode(byte[] body) {
        BinaryDecoder decoder = DecoderFactory.get().binaryDecoder(body, null);
        try {
            Rules rules = new SpecificDatumReader<>(Rules.class).read(null, decoder);
            if (decoder.isEnd()) {
                return rules;
            }
            throw new IOException("Bytes are left over");
        } catch (IOException | RuntimeException | StackOverflowError e) {
            // Queries nest, so the bytes alone decide how deep the decoder goes.
            throw new Problem(
                    HttpStatus.BAD_REQUEST,
                    "The body is not one Rules record in Avro's binary encoding. Send text as " + USUAL_TYPE + ".");
        }
    }
}
