package effectledger.server.routes;

import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.formats.rules.LoadedRules;
import effectledger.formats.rules.RulesReader;
import effectledger.replay.answers.RulesAvro;
import effectledger.schemas.Rules;
import effectledger.server.call.Call;
import effectledger.server.problems.HttpProblem;
import io.javalin.http.HttpStatus;
import java.util.List;

/** Rules in the body of a request: text as people write it, or the resolved model in Avro's binary encoding. */
final class RulesBody {
    /** The tree of the text, the model and the compiled rules together. */
    static final int HEAP_PER_BYTE = 24;

    private RulesBody() {}

    /** Gives only rules that this server can run. */
    static LoadedRules read(Call call) throws InterruptedException {
        byte[] body = call.body(Call.YAML, HEAP_PER_BYTE);
        LoadedRules loaded = call.contentType().equals(RulesAvro.CONTENT_TYPE)
                ? new LoadedRules(decode(body), List.of())
                : RulesReader.readText("rules", body);
        Rulebook book = Rulebook.compile(loaded.rules(), Plugins.discover());
        if (!book.missingPlugins().isEmpty()) {
            throw new HttpProblem(
                    HttpStatus.BAD_REQUEST,
                    "The rules need plug-ins that this server lacks: " + String.join(", ", book.missingPlugins())
                            + ". Put them on its class path.");
        }
        return loaded;
    }

    private static Rules decode(byte[] body) {
        return RulesAvro.decode(body)
                .orElseThrow(() -> new HttpProblem(
                        HttpStatus.BAD_REQUEST,
                        "The body is not one Rules record in Avro's binary encoding. Send text as " + Call.YAML + "."));
    }
}
