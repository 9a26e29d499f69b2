package effectledger.cli.send;

import effectledger.cli.remote.RemoteMatch;
import effectledger.engine.order.Nonces;
import effectledger.formats.source.Place;
import effectledger.replay.answers.CommandDigest;
import effectledger.replay.answers.Overview;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** What the files hold of one match, in constant memory: a range of {@code seq}, and a digest of its commands. */
final class MatchDigest {
    private final String match;
    private final Place place;
    private final long throughSeq;
    private final Consumer<Command> observer;
    private final CommandFiles files;
    private final CommandDigest digest = new CommandDigest();
    private final OrderedCommands order;
    private @Nullable Command suppliedStart;
    private @Nullable Command firstWithNonce;
    /** The {@code ifLastSeq} of an end that has no {@code seq}, if the files close the match with one. */
    private @Nullable Long abandonedAtSeq;

    private @Nullable String sha256;
    private boolean hasStart;
    private long firstSeq;
    private long lastSeq = -1;
    private long commands;

    private MatchDigest(CommandFiles files, Command first, Place place, long throughSeq, Consumer<Command> observer) {
        this.files = files;
        this.match = first.getMatch();
        this.place = place;
        this.throughSeq = throughSeq;
        this.observer = observer;
        this.order = new OrderedCommands(first, place, this::take);
    }

    /**
     * Reads the files through, and so checks all of them.
     *
     * @param throughSeq for each match, the last {@code seq} to take into account
     * @param observer is shown each command that is taken into account, in the order of its match
     */
    static Map<String, MatchDigest> of(
            CommandFiles files, String task, ToLongFunction<String> throughSeq, Consumer<Command> observer) {
        Map<String, MatchDigest> digests = new LinkedHashMap<>();
        files.forEach(task, (command, place) -> {
            String match = command.getMatch();
            MatchDigest ofMatch = digests.get(match);
            if (ofMatch == null) {
                digests.put(match, new MatchDigest(files, command, place, throughSeq.applyAsLong(match), observer));
            } else {
                ofMatch.order.accept(command, place);
            }
        });
        digests.values().forEach(ofMatch -> ofMatch.order.finish());
        return digests;
    }

    String match() {
        return match;
    }

    /** Where the match's first command stands. */
    Place place() {
        return place;
    }

    /** Whether the files can open the match, with a start of their own or a supplied one. */
    boolean hasStart() {
        return hasStart;
    }

    Optional<Command> firstWithNonce() {
        return Optional.ofNullable(firstWithNonce);
    }

    long firstSeq() {
        return firstSeq;
    }

    long lastSeq() {
        return lastSeq;
    }

    long commands() {
        return commands;
    }

    /** At most how many of its commands lie at or before a {@code seq}. */
    long commandsThrough(long seq) {
        return Math.max(0, Math.min(commands, seq - firstSeq + 1));
    }

    /** Whether a match of this status has come as far as the files will take it. */
    boolean isCoveredBy(Overview status) {
        return RemoteMatch.hasEnded(status)
                || status.commandSeq() >= (abandonedAtSeq == null ? lastSeq : abandonedAtSeq + 1);
    }

    String sha256() {
        if (sha256 == null) {
            sha256 = digest.hex();
        }
        return sha256;
    }

    private void take(Command command) {
        hasStart |= command.getType() == CommandType.start;
        if (files.isSuppliedStart(command)) {
            suppliedStart = command;
            return;
        }
        // Files that begin later than seq 1 carry on a match, whose own start is none of their business.
        if (suppliedStart != null && Long.valueOf(1).equals(command.getSeq())) {
            count(suppliedStart);
        }
        suppliedStart = null;
        count(command);
    }

    private void count(Command command) {
        Long seq = command.getSeq();
        if (seq == null) {
            abandonedAtSeq = command.getIfLastSeq();
        } else if (seq <= throughSeq) {
            firstSeq = commands++ == 0 ? seq : firstSeq;
            lastSeq = seq;
            if (firstWithNonce == null && command.getNonce() != null) {
                firstWithNonce = command;
            }
            Command asHeld = Nonces.without(command);
            digest.add(asHeld);
            observer.accept(asHeld);
        }
    }
}
