package effectledger.formats.json;

import static effectledger.formats.source.Wording.quote;

import effectledger.engine.CommandForm;
import effectledger.engine.Commands;
import effectledger.engine.Limits;
import effectledger.formats.source.BadInput;
import effectledger.formats.source.Place;
import effectledger.formats.source.TextFile;
import effectledger.formats.source.Wording;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import java.io.Reader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.apache.avro.Schema.Field;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/**
 * Pulls commands out of JSON text: objects one after another, on a line each or not, or arrays of them. It holds one
 * command at a time and gives up on one as soon as it is past the size limit.
 *
 * <p>It checks names and types. A command may still lack a field: {@code match} is empty if it was not given.
 */
public final class CommandParser {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            // Python writes NaN bare. Let it through, so that the error can name its field.
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Limits.COMMAND_BYTES)
                    .maxNameLength(Limits.COMMAND_BYTES)
                    .build())
            .build();
    private static final Map<String, Field> FIELDS = fieldsByName();
    private static final List<String> COMMON = List.of("match", "seq", "t", "type", "meta", "rolls", "nonce");

    private final JsonParser tokens;
    private final FieldValues values;
    private final LongFunction<Place> places;
    private long line;
    private boolean inCommand;

    /** {@code places} turns a line of the text into the place that messages name. The caller closes the text. */
    public CommandParser(Reader text, LongFunction<Place> places) {
        this.tokens = FACTORY.createParser(ObjectReadContext.empty(), text);
        this.values = new FieldValues(tokens, this::place);
        this.places = places;
    }

    /** Where the last command began. */
    public Place place() {
        return places.apply(line);
    }

    /** The next command, or null at the end; {@link BadInput} if the text is anything else. */
    public @Nullable Command next() {
        try {
            return findCommand() ? command() : null;
        } catch (JacksonIOException e) {
            throw TextFile.unreadable(place().file(), Objects.requireNonNull(e.getCause()));
        } catch (StreamConstraintsException e) {
            throw new BadInput(failurePlace(), FieldValues.TOO_LARGE);
        } catch (JacksonException e) {
            throw new BadInput(failurePlace(), syntaxProblem(e));
        }
    }

    private boolean findCommand() {
        JsonToken token = tokens.nextToken();
        while (token == JsonToken.END_ARRAY
                || (token == JsonToken.START_ARRAY && tokens.streamReadContext().getNestingDepth() == 1)) {
            token = tokens.nextToken();
        }
        if (token == null) {
            return false;
        }
        line = tokens.currentTokenLocation().getLineNr();
        if (token != JsonToken.START_OBJECT) {
            throw new BadInput(
                    place(),
                    "found " + values.describe() + " where a command should start. Write one JSON object a line.");
        }
        return true;
    }

    private Command command() {
        inCommand = true;
        values.startCommand();
        Command command = Commands.of("", CommandType.unknown);
        BitSet seen = new BitSet();
        List<String> emptyLists = new ArrayList<>();
        while (values.advance() == JsonToken.PROPERTY_NAME) {
            String name = tokens.currentName();
            Field field = FIELDS.containsKey(name) ? FIELDS.get(name) : FIELDS.get(name.toLowerCase(Locale.ROOT));
            if (field == null) {
                throw unknownField(name, command.getType());
            }
            if (seen.get(field.pos())) {
                throw new BadInput(place(), "the field " + quote(name) + " is repeated. Keep one.");
            }
            seen.set(field.pos());
            if (values.advance() != JsonToken.VALUE_NULL) {
                Object value = values.read(name, field);
                command.put(field.pos(), value);
                if (value.equals(List.of())) {
                    emptyLists.add(field.name());
                }
            }
        }
        if (command.getType() == CommandType.unknown) {
            throw new BadInput(place(), "this command has no \"type\". Add one, such as \"type\": \"apply\".");
        }
        emptyLists.forEach(list -> CommandJson.noteIfEmpty(command, list));
        inCommand = false;
        return command;
    }

    private BadInput unknownField(String name, CommandType type) {
        Stream<String> own = type == CommandType.unknown
                ? Command.getClassSchema().getFields().stream().map(Field::name)
                : CommandForm.fieldsOf(type).stream().sorted();
        List<String> known = Stream.concat(COMMON.stream(), own.filter(field -> !field.equals("tMicros")))
                .distinct()
                .toList();
        String fix = Wording.didYouMean(name, known);
        if (fix.isEmpty()) {
            fix = type == CommandType.unknown
                    ? " Data of your own goes in \"meta\"."
                    : " " + type + " takes " + Wording.either(known) + "; data of your own goes in \"meta\".";
        }
        return new BadInput(place(), quote(name) + " is not a field of a command." + fix);
    }

    /** A line that lacks its closing brace fails only on the next one, so a command's own first line is named. */
    private Place failurePlace() {
        return inCommand ? place() : places.apply(tokens.currentLocation().getLineNr());
    }

    private String syntaxProblem(JacksonException e) {
        if (e instanceof UnexpectedEndOfInputException) {
            return "the text ends in the middle of a command or a list. Was it cut off?";
        }
        var at = e.getLocation() == null ? tokens.currentLocation() : e.getLocation();
        String where = (inCommand && at.getLineNr() != line ? "line " + at.getLineNr() + ", " : "") + "column "
                + at.getColumnNr();
        // What follows the colon is the parser's advice to programmers.
        String what = Wording.shorten(e.getOriginalMessage().split(":", 2)[0]);
        return "this is not valid JSON (" + where + "): " + what
                + ". Write one object a line, with names and text in double quotes.";
    }

    private static Map<String, Field> fieldsByName() {
        Map<String, Field> fields = new HashMap<>();
        for (Field field : Command.getClassSchema().getFields()) {
            fields.put(field.name(), field);
            fields.put(field.name().toLowerCase(Locale.ROOT), field);
        }
        fields.put("t", Command.getClassSchema().getField("tMicros"));
        return Map.copyOf(fields);
    }
}
