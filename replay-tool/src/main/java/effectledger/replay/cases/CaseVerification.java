package effectledger.replay.cases;

import effectledger.engine.Plugins;
import effectledger.formats.source.Wording;
import effectledger.replay.DamagedFight;
import effectledger.replay.cases.CaseVerdict.Change;
import effectledger.replay.cases.CaseVerdict.Fault;
import effectledger.replay.file.Signatures;
import effectledger.replay.verify.Verdict;
import effectledger.replay.verify.Verification;
import java.nio.file.Path;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Checks a case: its manifest against the key or a hash kept elsewhere, its parts against the manifest, and each fight as
 * any other is checked.
 */
public final class CaseVerification {
    private final CaseFile file;
    private final List<Fault> faults;

    private CaseVerification(CaseFile file) {
        this.file = file;
        faults = new ArrayList<>(file.faults);
    }

    /** Verifies a case. {@code expectedHash} is the SHA-256 of its manifest, in hex. */
    public static CaseVerdict of(
            CaseFile file, @Nullable PublicKey key, @Nullable String expectedHash, Plugins plugins) {
        return new CaseVerification(file).verdict(key, expectedHash, plugins);
    }

    private CaseVerdict verdict(@Nullable PublicKey key, @Nullable String expectedHash, Plugins plugins) {
        String hash = Manifest.sha256(file.manifestBytes);
        if (expectedHash != null && !Verification.wholeHash(expectedHash).equalsIgnoreCase(hash)) {
            fault(
                    Manifest.NAME,
                    Change.changed,
                    null,
                    "was changed, or this is another case: its hash is not the one expected.");
        }
        String signature = signature(key);
        boolean signed = signature.equals("valid");
        boolean vouched = signed || (expectedHash != null && faults.size() == file.faults.size());
        List<Verdict.OfFight> fights = new ArrayList<>();
        file.fights.forEach((listed, unpacked) -> {
            // A hash that nothing vouches for must not pass a forged fight off as a change of the engine.
            Verification verification = new Verification(plugins)
                    .expectHash(vouched ? listed.hash() : null)
                    .signedBy(signed ? key : null);
            verify(listed, unpacked, verification).ifPresent(fights::add);
        });
        Optional<Verdict> failed = fights.stream()
                .map(Verdict.OfFight::verdict)
                .filter(each -> !each.ok())
                .findFirst();
        String outcome = faults.isEmpty() ? failed.map(Verdict::outcome).orElse("intact") : "altered";
        String summary = !faults.isEmpty()
                ? "The case was altered, or is not the one that was vouched for."
                : failed.isPresent()
                        ? "The case is as its manifest has it, but not every fight holds."
                        : "The case is as its manifest has it, and every fight is intact.";
        return new CaseVerdict(
                outcome.equals("intact"),
                outcome,
                summary,
                file.path.toString(),
                file.player(),
                hash,
                signature,
                faults,
                fights);
    }

    private String signature(@Nullable PublicKey key) {
        byte[] carried = file.signature;
        if (key == null) {
            return carried == null ? "none" : "unchecked";
        }
        if (carried == null) {
            fault(Manifest.SIGNATURE, Change.missing, null, "is missing: the case is not signed.");
            return "none";
        }
        if (!Signatures.holds(carried, file.manifestBytes, key)) {
            fault(Manifest.NAME, Change.changed, null, "was changed, or this key did not sign it.");
            return "invalid";
        }
        return "valid";
    }

    private Optional<Verdict.OfFight> verify(Manifest.Listed listed, Path unpacked, Verification verification) {
        boolean named = faults.stream().anyMatch(fault -> fault.part().equals(listed.file()));
        try {
            Verdict verdict = verification.of(unpacked);
            if (!named
                    && verdict.ok()
                    && !(verdict.match().equals(listed.match())
                            && verdict.hash().equals(listed.hash()))) {
                fault(listed.file(), Change.changed, listed.match(), "is not the fight that the manifest lists.");
            }
            return Optional.of(new Verdict.OfFight(listed.file(), verdict.calling(unpacked, listed.file())));
        } catch (DamagedFight unreadable) {
            if (!named) {
                fault(listed.file(), Change.changed, listed.match(), "is not a fight file that this version can read.");
            }
            return Optional.empty();
        }
    }

    private void fault(String part, Change change, @Nullable String match, String what) {
        faults.add(new Fault(part, change, match, Wording.printable(part) + " " + what));
    }
}
