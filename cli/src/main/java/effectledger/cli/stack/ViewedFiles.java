package effectledger.cli.stack;

import static java.util.stream.Collectors.joining;

import effectledger.replay.answers.Parameters;
import effectledger.replay.cases.CaseFile;
import effectledger.replay.file.FightFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The fights of the files that {@code view} was given.
 *
 * @param players those whom the cases among them are about
 */
record ViewedFiles(List<FightFile> fights, List<String> players) {
    /** A case stays unpacked for as long as the parts run. A fight that two cases share is shown once. */
    static ViewedFiles open(List<Path> files, RunningParts parts) {
        Map<String, FightFile> byHash = new LinkedHashMap<>();
        List<String> players = new ArrayList<>();
        try {
            for (Path file : files) {
                List<Path> fights = List.of(file);
                if (CaseFile.isCase(file)) {
                    CaseFile opened = parts.add(CaseFile.open(file));
                    fights = opened.wholeFights();
                    players.add(opened.player());
                }
                fights.stream().map(FightFile::open).forEach(fight -> byHash.putIfAbsent(fight.lastHash(), fight));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new ViewedFiles(List.copyOf(byHash.values()), players);
    }

    /** Where each player's page is, for the line that says that the viewer is ready. */
    String pages(URI server) {
        return players.stream()
                .distinct()
                .map(player -> "player " + server + "/#"
                        + Parameters.none().with("about", player).toQuery() + "  ")
                .collect(joining());
    }
}
