package effectledger.cli.fight;

import effectledger.cli.remote.RemoteMatch;
import effectledger.replay.Fight;
import effectledger.replay.answers.Document;
import effectledger.replay.answers.Parameters;
import effectledger.replay.answers.Question;
import effectledger.replay.file.FightFile;
import effectledger.schemas.Rules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.Stream;

/** A match on a server. */
public record ServerSource(RemoteMatch match) implements FightSource {
    @Override
    public <T> Stream<Document<T>> ask(Question question, Parameters parameters, Class<T> type) {
        return match.ask(question, parameters, type);
    }

    @Override
    public <T> Document<T> under(Rules other, Question question, Parameters parameters, Class<T> type) {
        return match.under(other, question, parameters, type);
    }

    @Override
    public <T> T read(Function<Fight, T> reader) throws IOException {
        Path copy = Files.createTempFile("ledger-", ".fight");
        copy.toFile().deleteOnExit();
        try {
            match.download(copy);
            return reader.apply(FightFile.open(copy));
        } finally {
            Files.deleteIfExists(copy);
        }
    }
}
