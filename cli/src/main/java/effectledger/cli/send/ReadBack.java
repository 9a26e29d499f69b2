package effectledger.cli.send;

import static java.util.stream.Collectors.joining;

import effectledger.cli.Failure;
import effectledger.cli.print.Doc;
import effectledger.cli.remote.Match;
import effectledger.cli.remote.Outbox;
import effectledger.cli.remote.Pause;
import effectledger.cli.remote.Server;
import effectledger.cli.terminal.Progress;
import effectledger.cli.terminal.Terminal;
import effectledger.formats.source.Wording;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Waits for what was sent to come out of the ledger. It waits for as long as the ledger keeps moving. */
final class ReadBack {
    private static final int REJECTS_SHOWN = 5;

    // A gap that the sent commands have just filled can still be on show for a moment.
    private static final Duration GAP_IS_REAL_AFTER = Duration.ofSeconds(3);

    private final Server server;
    private final Outbox outbox;
    private final Terminal terminal;
    private long position;
    private long begunAtNanos;
    private long movedAtNanos;

    ReadBack(Server server, Outbox outbox, Terminal terminal) {
        this.outbox = outbox;
        this.server = server;
        this.terminal = terminal;
    }

    /** Returns once the processor has dealt with every command, and fails if it rejected any. */
    void awaitDecided() {
        try (Progress progress = Progress.of(terminal, "Deciding", outbox.batches())) {
            begin();
            for (int decided = outbox.batchesDecided(); decided < outbox.batches(); decided = outbox.batchesDecided()) {
                progress.stepTo(decided);
                pauseAt(decided);
            }
        }
        failOnRejects();
    }

    private void failOnRejects() {
        List<Doc> rejects = outbox.firstRejects(REJECTS_SHOWN);
        if (!rejects.isEmpty()) {
            throw Failure.checkFailed(rejects.stream()
                            .map(reject -> "match " + Wording.quote(reject.text("match")) + " rejected seq "
                                    + reject.text("seq") + ": " + reject.text("detail") + "\n")
                            .collect(joining())
                    + "\"ledger rejects\" lists all that was rejected.");
        }
    }

    /** The match's status once the manifest's last command can be read. */
    Doc awaitReadable(Manifest manifest) {
        Match match = new Match(server, manifest.match());
        try (Progress progress = Progress.of(terminal, "Reading back", Math.max(1, manifest.lastSeq()))) {
            begin();
            while (true) {
                Optional<Doc> status = match.status();
                if (status.isPresent() && covers(status.get(), manifest)) {
                    return status.get();
                }
                if (status.isEmpty()) {
                    // The processor waits a moment for a match's start before it rejects the match's commands.
                    failOnRejects();
                }
                long commandSeq = status.map(known -> known.count("commandSeq")).orElse(0L);
                progress.stepTo(commandSeq);
                pauseAt(commandSeq);
                status.filter(known -> known.has("gap")).ifPresent(known -> failAtGap(manifest, known));
            }
        }
    }

    /** Whether the match has come as far as the manifest will take it. */
    static boolean covers(Doc status, Manifest manifest) {
        Long abandonedAtSeq = manifest.abandonedAtSeq();
        return hasEnded(status)
                || status.count("commandSeq") >= (abandonedAtSeq == null ? manifest.lastSeq() : abandonedAtSeq + 1);
    }

    static boolean hasEnded(Doc status) {
        return status.text("status").equals("ended");
    }

    private void failAtGap(Manifest manifest, Doc status) {
        if (status.count("gap") == status.count("commandSeq") + 1 && stillFor().compareTo(GAP_IS_REAL_AFTER) > 0) {
            throw Failure.checkFailed("match " + Wording.quote(manifest.match()) + " is missing seq "
                    + status.text("gap") + ". The commands after it are stored, and wait for it: send it next.");
        }
    }

    private void begin() {
        position = -1;
        begunAtNanos = System.nanoTime();
    }

    private void pauseAt(long reached) {
        if (reached != position) {
            position = reached;
            movedAtNanos = System.nanoTime();
        } else if (stillFor().compareTo(server.patience()) > 0) {
            failOnRejects();
            throw Failure.unreachable("Kafka has the commands, but the ledger has not moved for "
                    + server.patience().toSeconds() + " s. Sending them again is harmless.");
        }
        Pause.having(Duration.ofNanos(System.nanoTime() - begunAtNanos));
    }

    private Duration stillFor() {
        return Duration.ofNanos(System.nanoTime() - movedAtNanos);
    }
}
