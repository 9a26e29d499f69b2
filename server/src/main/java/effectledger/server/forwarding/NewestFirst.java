package effectledger.server.forwarding;

import effectledger.formats.json.Json;
import effectledger.plumbing.store.SortedMerge;
import effectledger.projections.history.History;
import effectledger.schemas.MatchSummary;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Merges listings that each have their newest match first, holding one line of each. */
public final class NewestFirst {
    private record Row(String line, MatchSummary place) {}

    private NewestFirst() {}

    public static Stream<String> merge(List<Stream<String>> listings) {
        return SortedMerge.of(
                        listings.stream()
                                .map(listing -> listing.map(NewestFirst::row))
                                .toList(),
                        Comparator.comparing(Row::place, History.NEWEST_FIRST))
                .map(Row::line);
    }

    private static Row row(String line) {
        JsonNode fields = Json.MAPPER.readTree(line);
        MatchSummary place = new MatchSummary();
        place.setMatch(fields.path("match").asString());
        place.setStartedAt(Instant.parse(fields.path("startedAt").asString()).toEpochMilli());
        return new Row(line, place);
    }
}
