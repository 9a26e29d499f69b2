package effectledger.replay.verify;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import effectledger.schemas.Event;
import java.nio.file.Path;
import java.util.List;

/**
 * What a verification found.
 *
 * @param ok whether every check ran and passed. Findings alone do not fail it: they are about the game, not the record.
 * @param outcome {@code intact}; {@code altered}; {@code engine-changed}, when the record is whole but this program
 *     decides otherwise; {@code not-rerun}, when a plug-in or the semantics version is absent; {@code damaged}; or {@code copy-differs}, when the
 *     ledger is intact and something derived from it is not
 * @param summary the outcome as a sentence
 * @param hash the last hash that the record holds, in hex
 * @param ended whether the record reaches the end of its match
 * @param signature {@code none}, {@code unchecked} (no key was given), {@code valid} or {@code invalid}
 * @param erasedActors how many actors had their player or {@code meta} erased
 * @param faults at most one for each check; the first is the one to look at
 * @param findings the first thousand
 */
public record Verdict(
        boolean ok,
        String outcome,
        String summary,
        String match,
        long events,
        long commands,
        String hash,
        boolean ended,
        String signature,
        int erasedActors,
        List<Fault> faults,
        List<String> notes,
        long findingCount,
        List<Event> findings) {

    /** One of several verdicts, with the name of its file or match. In JSON it is one flat object. */
    public record OfFight(String fight, @JsonUnwrapped Verdict verdict) {}

    /** The same, for a match that a server keeps in a file. It has no key to check with, so it tells of no signature. */
    public Verdict ofMatch() {
        return new Verdict(
                ok,
                outcome,
                summary,
                match,
                events,
                commands,
                hash,
                ended,
                "none",
                erasedActors,
                faults,
                notes,
                findingCount,
                findings);
    }

    /** The same, for a file that was a copy: its faults call it by the name that the user knows. */
    public Verdict calling(Path copy, String name) {
        List<Fault> renamed = faults.stream()
                .map(fault -> fault.saying(fault.message().replace(copy.toString(), name)))
                .toList();
        return new Verdict(
                ok,
                outcome,
                summary,
                match,
                events,
                commands,
                hash,
                ended,
                signature,
                erasedActors,
                renamed,
                notes,
                findingCount,
                findings);
    }
}
