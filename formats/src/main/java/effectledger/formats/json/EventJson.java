package effectledger.formats.json;

import effectledger.schemas.Event;
import effectledger.schemas.FindingNotice;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An event as JSON: every field that applies to it, spelled as {@link RecordJson} says. */
public final class EventJson {
    private EventJson() {}

    public static ObjectNode of(Event event) {
        ObjectNode json = RecordJson.of(event);
        if (event.getDraws() == 0) {
            json.remove("draws");
        }
        narrow(json, "expected", event.getExpected());
        narrow(json, "claimed", event.getClaimed());
        return json;
    }

    /** A finding as it is published. */
    public static ObjectNode of(FindingNotice finding) {
        ObjectNode json = RecordJson.of(finding);
        narrow(json, "expected", finding.getExpected());
        narrow(json, "claimed", finding.getClaimed());
        return json;
    }

    /** One line, with no line break at its end. */
    public static String text(Event event) {
        return Json.text(of(event));
    }

    /** An {@code expected} or {@code claimed}: a double, to hold times. A float in one reads 0.1, not 0.10000000149011612. */
    public static JsonNode figure(double value) {
        boolean isFloat = (float) value == value && value * 1e6 != Math.rint(value * 1e6);
        return isFloat ? Json.number((float) value) : Json.number(value);
    }

    /** The same as a number, for an answer that must show the digits of the finding's own JSON. */
    public static @Nullable Double shortened(@Nullable Double value) {
        return value == null ? null : Double.valueOf(figure(value).asString());
    }

    private static void narrow(ObjectNode json, String field, @Nullable Double value) {
        if (value != null) {
            json.set(field, figure(value));
        }
    }
}
