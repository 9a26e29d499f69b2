package effectledger.replay.answers;

import effectledger.formats.json.EventJson;
import effectledger.schemas.FindingNotice;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A finding in a listing: with enough of its match to stand alone. In JSON it is one flat object. */
public record FindingRow(
        FindingNotice finding,
        @Nullable Instant startedAt,
        String rulesName,
        @Nullable String rulesVersion) {
    ObjectNode toJson() {
        return EventJson.of(finding)
                .put("suspect", finding.getSuspect())
                .put("suspectPlayer", finding.getSuspectPlayer())
                .put("favours", finding.getFavours())
                .put("startedAt", startedAt == null ? null : startedAt.toString())
                .put("rulesName", rulesName)
                .put("rulesVersion", rulesVersion);
    }

    static FindingRow fromJson(JsonParser json, DeserializationContext context) {
        JsonNode row = context.readTree(json);
        String startedAt = row.path("startedAt").stringValue(null);
        return new FindingRow(
                context.readTreeAsValue(row, FindingNotice.class),
                startedAt == null ? null : Instant.parse(startedAt),
                row.path("rulesName").asString(""),
                row.path("rulesVersion").stringValue(null));
    }
}
