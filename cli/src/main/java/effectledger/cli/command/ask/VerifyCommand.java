package effectledger.cli.command.ask;

import effectledger.archive.proof.ArchiveVerdict;
import effectledger.cli.command.NameOptions;
import effectledger.cli.command.ServerOptions;
import effectledger.cli.command.Subcommand;
import effectledger.cli.command.archive.ArchiveVerdictText;
import effectledger.cli.command.archive.WholeVerification;
import effectledger.cli.fight.FightSource;
import effectledger.cli.fight.FileSource;
import effectledger.cli.print.ActorNames;
import effectledger.cli.print.Phrases;
import effectledger.cli.print.VerdictText;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Progress;
import effectledger.cli.terminal.Session;
import effectledger.engine.Plugins;
import effectledger.formats.source.Wording;
import effectledger.replay.DamagedFight;
import effectledger.replay.answers.Answers;
import effectledger.replay.answers.Document;
import effectledger.replay.answers.Parameters;
import effectledger.replay.answers.Question;
import effectledger.replay.cases.CaseFile;
import effectledger.replay.cases.CaseVerdict;
import effectledger.replay.cases.CaseVerification;
import effectledger.replay.file.SigningKeys;
import effectledger.replay.verify.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "verify",
        description = {
            "Check the hash chain, run the commands again and compare.",
            "Exits with 1 if a record does not hold. Findings alone do not fail it."
        },
        footer = {
            "  ledger verify cheating",
            "  ledger verify cheating.fight --expect-hash \"$(cat cheating.sha256)\"",
            "  ledger verify p-2002.case --key studio.pub",
            "  ledger verify finals/*.fight --key studio.pub",
            "  ledger verify --all --checkpoint monday.checkpoint --key studio.pub"
        })
public final class VerifyCommand extends Subcommand {
    @CommandLine.Parameters(
            paramLabel = "FIGHT",
            arity = "0..*",
            description = "A .fight or .case file, or the id of a match on the server.")
    List<String> fights = new ArrayList<>();

    @Option(
            names = "--expect-hash",
            paramLabel = "HASH",
            description = "The last hash, or a case's hash, as it was kept elsewhere.")
    @Nullable
    String expectedHash;

    @Option(
            names = "--key",
            paramLabel = "KEY",
            description = "The Ed25519 public key (PEM) of the signer. With --all it may repeat.")
    List<Path> keys = new ArrayList<>();

    @Mixin
    WholeVerification whole = new WholeVerification();

    @Mixin
    ServerOptions remote = new ServerOptions();

    @Mixin
    NameOptions naming = new NameOptions();

    public VerifyCommand(Session session) {
        super(session);
    }

    @Override
    public int run() throws IOException {
        if (whole.asked()) {
            return verifyArchive();
        }
        if (fights.isEmpty()) {
            throw Failure.badInput("Give a FIGHT to verify, or --all for the whole archive.");
        }
        if (keys.size() > 1) {
            throw Failure.badInput("A fight has one signer. Give --key once.");
        }
        if (fights.size() > 1 && expectedHash != null) {
            throw Failure.badInput("--expect-hash is the hash of one record. Give one FIGHT with it.");
        }
        return fights.size() == 1 ? verify(fights.get(0)) : verifyEach();
    }

    private int verifyArchive() {
        if (!fights.isEmpty() || expectedHash != null) {
            throw Failure.badInput("--all verifies the whole archive. Give no FIGHT and no --expect-hash with it.");
        }
        Document<ArchiveVerdict> verdict;
        try (Progress progress = Progress.of(terminal, "Verifying")) {
            verdict = whole.run(
                    session, remote, keys.stream().map(SigningKeys::readPublic).toList());
        }
        print(verdict, new ArchiveVerdictText(terminal)::print);
        return verdict.value().ok() ? Failure.NONE : Failure.CHECK_FAILED;
    }

    /** One that cannot be read does not keep the others from their verdicts. */
    private int verifyEach() throws IOException {
        List<Integer> statuses = new ArrayList<>();
        for (String fight : fights) {
            try {
                statuses.add(verify(fight));
            } catch (DamagedFight | Failure unread) {
                if (unread instanceof Failure failure && failure.status() != Failure.BAD_INPUT) {
                    throw failure;
                }
                terminal.note(String.valueOf(unread.getMessage()));
                statuses.add(Failure.BAD_INPUT);
            }
        }
        if (!json) {
            long intact =
                    statuses.stream().filter(status -> status == Failure.NONE).count();
            terminal.blank();
            terminal.line("Intact: " + intact + " of " + Phrases.count(statuses.size(), "record") + ".");
        }
        return statuses.stream().reduce(Failure.NONE, Math::max);
    }

    private int verify(String fight) throws IOException {
        FightSource source = remote.source(session, fight);
        boolean ok = (source instanceof FileSource file && CaseFile.isCase(file.file()))
                ? verifyCase(file.file())
                : verifyFight(fight, source);
        return ok ? Failure.NONE : Failure.CHECK_FAILED;
    }

    private boolean verifyCase(Path path) throws IOException {
        CaseVerdict verdict;
        try (Progress progress = Progress.of(terminal, "Verifying");
                CaseFile file = CaseFile.open(path)) {
            verdict = CaseVerification.of(file, signer(), expectedHash, Plugins.discover());
        }
        print(Document.of(verdict), new VerdictText(terminal, naming.names())::print);
        return verdict.ok();
    }

    private boolean verifyFight(String fight, FightSource source) {
        Document<Verdict> verdict;
        try (Progress progress = Progress.of(terminal, "Verifying")) {
            verdict = verdict(fight, source);
        }
        if (fights.size() > 1) {
            print(
                    Document.of(new Verdict.OfFight(fight, verdict.value())),
                    new VerdictText(terminal, naming.names())::print);
        } else {
            print(verdict, found -> new VerdictText(terminal, namesIn(source, found)).print(found));
        }
        return verdict.value().ok();
    }

    private Document<Verdict> verdict(String fight, FightSource source) {
        Parameters query = Parameters.none().with("expect-hash", expectedHash);
        if (source instanceof FileSource file) {
            return Document.of(
                    Answers.USUAL.verification(query).signedBy(signer()).of(file.file()));
        }
        if (!keys.isEmpty()) {
            throw Failure.badInput("Only a fight file has a signature, and " + Wording.quote(fight)
                    + " is none. Leave out --key, or name a .fight file.");
        }
        return source.answer(Question.VERIFY, query, Verdict.class);
    }

    private @Nullable PublicKey signer() {
        return keys.isEmpty() ? null : SigningKeys.readPublic(keys.get(0));
    }

    /** A record that does not hold may not fold either, so it is not asked for names. */
    private ActorNames namesIn(FightSource source, Verdict verdict) {
        return verdict.ok()
                ? naming.names().learnState(source.state(Parameters.none()).value())
                : naming.names();
    }
}
