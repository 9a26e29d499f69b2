package effectledger.replay.verify;

import effectledger.engine.Chain;
import effectledger.replay.file.Signatures;
import effectledger.schemas.FightSignature;
import effectledger.schemas.Hash;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Weighs what a pass over a record found, with what vouches for the record from outside, into a verdict. */
final class Judgement {
    private final RecordedEvents recorded;
    private final VerificationPass pass;
    private final List<Fault> unvouched = new ArrayList<>();
    private @Nullable Fault damage;
    private boolean vouched;
    private String signature = "none";

    Judgement(RecordedEvents recorded, VerificationPass pass) {
        this.recorded = recorded;
        this.pass = pass;
    }

    void damaged(String message) {
        damage = Fault.of(Fault.FILE, null, message);
    }

    /** Nothing but the closing entry shows that whole commands were dropped from the end, or added there. */
    void checkCount(long closingSeq) {
        if (pass.departure == null && recorded.broken == null && closingSeq != recorded.taken) {
            long seq = Math.min(closingSeq, recorded.taken) + 1;
            String message = "Event %d %s: the file's closing entry counts %d events."
                    .formatted(seq, closingSeq > recorded.taken ? "is missing" : "was added", closingSeq);
            pass.departure = Fault.of(Fault.FILE, seq, message);
        }
    }

    void checkAtLeast(long events) {
        if (pass.departure == null && recorded.broken == null && recorded.taken < events) {
            long seq = recorded.taken + 1;
            String message = "Event %d is missing at the end: the match is known to have %d.".formatted(seq, events);
            pass.departure = Fault.of(Fault.CHAIN, seq, message);
        }
    }

    void checkHash(Hash expected) {
        if (expected.equals(recorded.lastHash)) {
            vouched = true;
            return;
        }
        String found = Chain.hex(recorded.lastHash);
        String message = recorded.soughtSeq == 0
                ? "The record ends on the hash %s, which is not the one expected.".formatted(found)
                : "The expected hash is that of event %d, so nothing vouches for the events after it."
                        .formatted(recorded.soughtSeq);
        unvouched.add(new Fault(Fault.HASH, recorded.taken, null, "hash", Chain.hex(expected), found, message));
    }

    void checkSignature(@Nullable FightSignature carried, @Nullable PublicKey key) {
        if (key == null) {
            signature = carried == null ? "none" : "unchecked";
        } else if (carried == null) {
            unvouched.add(Fault.of(Fault.SIGNATURE, null, "The record is not signed."));
        } else if (recorded.broken == null && Signatures.holds(carried, recorded.lastHash, key)) {
            signature = "valid";
            vouched = true;
        } else {
            signature = "invalid";
            unvouched.add(Fault.of(Fault.SIGNATURE, null, "This key did not sign this record."));
        }
    }

    Verdict verdict(String match) {
        List<Fault> faults = ledgerFaults();
        faults.addAll(unvouched);
        faults.addAll(pass.copyFaults);
        if (damage != null) {
            faults.add(damage);
        }
        Outcome outcome = outcome();
        List<String> notes = new ArrayList<>(pass.engineChanges);
        if (outcome == Outcome.INTACT && !recorded.ended) {
            notes.add("The match had not ended: the record may go on elsewhere.");
        }
        return new Verdict(
                outcome == Outcome.INTACT,
                outcome.word,
                outcome.sentence,
                match,
                recorded.taken,
                recorded.commands,
                Chain.hex(recorded.lastHash),
                recorded.ended,
                signature,
                recorded.erasedActors.size(),
                faults,
                notes,
                recorded.findingCount,
                recorded.findings);
    }

    /** A broken link is the surest sign of where a record was touched. The re-run may add what was changed there. */
    private List<Fault> ledgerFaults() {
        List<Fault> faults = new ArrayList<>();
        Fault broken = recorded.broken;
        Fault departure = pass.departure;
        if (broken != null && departure != null && Objects.equals(broken.seq(), departure.seq())) {
            boolean saysMore = "hash".equals(broken.field()) && departure.field() != null;
            faults.add(saysMore ? departure.behind(broken) : broken);
            return faults;
        }
        if (broken != null) {
            faults.add(broken);
        }
        if (departure != null) {
            faults.add(departure);
        }
        return faults;
    }

    private Outcome outcome() {
        if (recorded.broken != null || !unvouched.isEmpty()) {
            return Outcome.ALTERED;
        }
        if (pass.departure != null) {
            boolean blameEngine = pass.rerunnable
                    && pass.departure.check().equals(Fault.RERUN)
                    && (vouched || !pass.engineChanges.isEmpty());
            return blameEngine ? Outcome.ENGINE_CHANGED : Outcome.ALTERED;
        }
        if (!pass.copyFaults.isEmpty()) {
            boolean own =
                    pass.copyFaults.stream().anyMatch(fault -> fault.check().equals(Fault.CHECKPOINT));
            return own ? Outcome.ALTERED : Outcome.COPY_DIFFERS;
        }
        if (damage != null) {
            return Outcome.DAMAGED;
        }
        return pass.rerunnable ? Outcome.INTACT : Outcome.NOT_RERUN;
    }

    private enum Outcome {
        INTACT("intact", "The chain is whole, and the commands give exactly these events."),
        ALTERED("altered", "The record was altered, or is not the one that was vouched for."),
        ENGINE_CHANGED("engine-changed", "The chain is whole, but this engine or its plug-ins decide otherwise."),
        NOT_RERUN(
                "not-rerun",
                "The chain is whole, but without its plug-ins or its semantics the commands cannot be run again."),
        DAMAGED("damaged", "The record is cut off or damaged."),
        COPY_DIFFERS("copy-differs", "The ledger and a copy differ. Check a hash kept elsewhere before a rebuild.");

        final String word;
        final String sentence;

        Outcome(String word, String sentence) {
            this.word = word;
            this.sentence = sentence;
        }
    }
}
