package effectledger.cli.fight;

import effectledger.replay.Fight;
import effectledger.replay.answers.Answers;
import effectledger.replay.answers.Document;
import effectledger.replay.answers.Parameters;
import effectledger.replay.answers.Question;
import effectledger.replay.file.FightFile;
import effectledger.schemas.Rules;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A fight file. It is not opened until it is asked something, since {@code verify} must also judge a damaged one. */
public final class FileSource implements FightSource {
    private final Path file;
    private @Nullable Fight opened;

    public FileSource(Path file) {
        this.file = file;
    }

    public Path file() {
        return file;
    }

    @Override
    public <T> Stream<Document<T>> ask(Question question, Parameters parameters, Class<T> type) {
        return Answers.USUAL.ask(fight(), question, parameters, null).map(answer -> Document.of(type.cast(answer)));
    }

    @Override
    public <T> Document<T> under(Rules other, Question question, Parameters parameters, Class<T> type) {
        return Document.of(type.cast(
                Answers.USUAL.ask(fight(), question, parameters, other).toList().get(0)));
    }

    @Override
    public <T> T read(Function<Fight, T> reader) {
        return reader.apply(fight());
    }

    private Fight fight() {
        if (opened == null) {
            opened = FightFile.open(file);
        }
        return opened;
    }
}
