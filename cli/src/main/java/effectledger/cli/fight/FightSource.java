package effectledger.cli.fight;

import effectledger.replay.Fight;
import effectledger.replay.answers.Document;
import effectledger.replay.answers.Parameters;
import effectledger.replay.answers.Question;
import effectledger.replay.answers.State;
import effectledger.schemas.Event;
import effectledger.schemas.Rules;
import java.io.IOException;
import java.util.function.Function;
import java.util.stream.Stream;

/** A fight to put questions to. The answers are the same wherever it is kept. */
public sealed interface FightSource permits FileSource, ServerSource {
    /** The answer's documents, read as they are asked for. Close the stream. */
    <T> Stream<Document<T>> ask(Question question, Parameters parameters, Class<T> type);

    /** The answer to a question that takes other rules. */
    <T> Document<T> under(Rules other, Question question, Parameters parameters, Class<T> type);

    /** Lends the whole fight. A match is downloaded for the length of the call. */
    <T> T read(Function<Fight, T> reader) throws IOException;

    /** The answer to a question that is not a list. */
    default <T> Document<T> answer(Question question, Parameters parameters, Class<T> type) {
        try (Stream<Document<T>> documents = ask(question, parameters, type)) {
            return documents.toList().get(0);
        }
    }

    /** The state after a moment given by {@code at} or {@code seq}, or else the last. */
    default Document<State> state(Parameters moment) {
        return answer(Question.STATE, moment, State.class);
    }

    /** Close the stream. */
    default Stream<Document<Event>> events(Parameters filter) {
        return ask(Question.EVENTS, filter, Event.class);
    }
}
