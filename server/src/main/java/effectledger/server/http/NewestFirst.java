package effectledger.server.http;

import effectledger.formats.json.Json;
import effectledger.projections.history.History;
import effectledger.schemas.MatchSummary;
import java.time.Instant;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Merges listings that each have their newest match first, holding one line of each. */
final class NewestFirst {
    private record Head(String line, MatchSummary place, Iterator<String> rest) {}

    private final PriorityQueue<Head> heads =
            new PriorityQueue<>(Comparator.comparing(Head::place, History.NEWEST_FIRST));

    private NewestFirst() {}

    static Stream<String> merge(List<Stream<String>> listings) {
        if (listings.size() == 1) {
            return listings.get(0);
        }
        NewestFirst merged = new NewestFirst();
        listings.forEach(listing -> merged.advance(listing.iterator()));
        return Stream.generate(merged::next).takeWhile(Objects::nonNull);
    }

    private @Nullable String next() {
        Head head = heads.poll();
        if (head == null) {
            return null;
        }
        advance(head.rest);
        return head.line;
    }

    private void advance(Iterator<String> listing) {
        if (listing.hasNext()) {
            String line = listing.next();
            JsonNode row = Json.MAPPER.readTree(line);
            MatchSummary place = new MatchSummary();
            place.setMatch(row.path("match").asString());
            place.setStartedAt(Instant.parse(row.path("startedAt").asString()).toEpochMilli());
            heads.add(new Head(line, place, listing));
        }
    }
}
