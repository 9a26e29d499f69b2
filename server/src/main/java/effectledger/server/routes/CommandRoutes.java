package effectledger.server.routes;

import effectledger.formats.source.Wording;
import effectledger.replay.Budget;
import effectledger.replay.answers.AnswerJson;
import effectledger.replay.answers.Parameters;
import effectledger.schemas.Command;
import effectledger.schemas.Reject;
import effectledger.server.access.Binding;
import effectledger.server.access.Right;
import effectledger.server.backend.Accepted;
import effectledger.server.backend.LedgerInput;
import effectledger.server.backend.Receipt;
import effectledger.server.backend.ReceiptStatus;
import effectledger.server.backend.RejectRow;
import effectledger.server.call.Call;
import effectledger.server.call.Lanes;
import effectledger.server.call.Route;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sending commands, and learning what became of them. */
public final class CommandRoutes {
    /** How far the clock of the instance that rejected a command may be behind that of the one that took it. */
    private static final Duration CLOCK_SKEW = Duration.ofMinutes(10);

    private final LedgerInput input;

    public CommandRoutes(LedgerInput input) {
        this.input = input;
    }

    public List<Route> routes(Lanes lanes) {
        return List.of(
                Route.post(
                                "/v1/commands",
                                Right.SEND,
                                List.of(),
                                lanes.uploads().around(this::send))
                        .keepingToTheBinding(),
                Route.get(
                                "/v1/receipts/{receipt}",
                                Right.SEND,
                                List.of("match"),
                                lanes.receipts().around(this::progress))
                        .keepingToTheBinding(),
                Route.get(
                                "/v1/rejects",
                                Right.READ,
                                List.of("match", "receipt", "since", "limit"),
                                lanes.rejects().around(this::rejects))
                        .keepingToTheBinding());
    }

    private void send(Call call) throws IOException, InterruptedException {
        List<Command> commands = CommandsBody.read(call);
        requireCovered(commands, call.binding());
        Receipt receipt = input.send(commands);
        call.result(HttpStatus.ACCEPTED, new Accepted(commands.size(), receipt.text()));
    }

    private static void requireCovered(List<Command> commands, Binding binding) {
        if (binding.prefixes().coversAll()) {
            return;
        }
        for (Command command : commands) {
            if (!binding.covers(command.getMatch())) {
                throw binding.refusal("Nothing was sent, since seq " + command.getSeq() + " is of the match "
                        + Wording.quote(command.getMatch()) + ".");
            }
        }
    }

    private void progress(Call call) throws IOException {
        Receipt receipt = Receipt.parse(call.context().pathParam("receipt"));
        long remaining = input.undecided(receipt);
        if (remaining > 0) {
            call.result(HttpStatus.OK, new ReceiptStatus(false, remaining, null, null));
            return;
        }
        String match = call.parameters().text("match");
        Budget whileHeard = call.client()::requirePresent;
        try (Stream<Reject> rejects =
                input.rejectsSince(receipt.sentAt().minus(CLOCK_SKEW), receipt.byPartition()::containsKey)) {
            Map<String, Long> reasons = whileHeard
                    .meter(rejects)
                    .filter(reject -> receipt.covers(reject.getOrigin()))
                    .filter(reject -> call.binding().covers(reject.getMatch()))
                    .filter(reject -> match == null || match.equals(reject.getMatch()))
                    .collect(Collectors.groupingBy(Reject::getReason, TreeMap::new, Collectors.counting()));
            long rejected = reasons.values().stream().mapToLong(Long::longValue).sum();
            boolean trimmed = input.rejectsKeptSince(receipt.byPartition()::containsKey)
                    .filter(receipt.sentAt()::isBefore)
                    .isPresent();
            call.result(
                    HttpStatus.OK,
                    trimmed ? new ReceiptStatus(true, 0, null, null) : new ReceiptStatus(true, 0, rejected, reasons));
        }
    }

    private void rejects(Call call) throws IOException {
        Parameters parameters = call.parameters();
        String match = parameters.text("match");
        long limit = parameters.count("limit", Long.MAX_VALUE);
        List<Receipt> receipts =
                parameters.all("receipt").stream().map(Receipt::parse).toList();
        Instant earliest = receipts.stream()
                .map(receipt -> receipt.sentAt().minus(CLOCK_SKEW))
                .min(Comparator.naturalOrder())
                .orElse(Instant.EPOCH);
        Instant since = Objects.requireNonNullElse(parameters.periodStart("since"), earliest);
        input.rejectsKeptSince(partition -> true).filter(since::isBefore).ifPresent(kept -> call.context()
                .header(RejectRow.TRIMMED_BEFORE, kept.toString()));
        Budget whileHeard = call.client()::requirePresent;
        call.list(whileHeard
                .meter(input.rejectsSince(since, partition -> true))
                .filter(reject -> call.binding().covers(reject.getMatch()))
                .filter(reject -> match == null || match.equals(reject.getMatch()))
                .filter(reject ->
                        receipts.isEmpty() || receipts.stream().anyMatch(receipt -> receipt.covers(reject.getOrigin())))
                .limit(limit)
                .map(reject -> AnswerJson.text(RejectRow.of(reject))));
    }
}
