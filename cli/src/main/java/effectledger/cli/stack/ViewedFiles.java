package effectledger.cli.stack;

import static java.util.stream.Collectors.joining;

import effectledger.replay.DamagedFight;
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
 * @param unopened why each file that is left out could not be opened
 */
record ViewedFiles(List<FightFile> fights, List<String> players, List<String> unopened) {
    /**
     * A case stays unpacked for as long as the parts run. A fight that two cases share is shown once.
     *
     * @throws DamagedFight if none can be opened
     */
    static ViewedFiles open(List<Path> files, RunningParts parts) {
        Map<String, FightFile> byHash = new LinkedHashMap<>();
        List<String> players = new ArrayList<>();
        List<String> unopened = new ArrayList<>();
        for (Path file : files) {
            try {
                List<Path> fights = List.of(file);
                if (CaseFile.isCase(file)) {
                    CaseFile opened = parts.add(CaseFile.open(file));
                    fights = opened.wholeFights();
                    players.add(opened.player());
                }
                fights.stream().map(FightFile::open).forEach(fight -> byHash.putIfAbsent(fight.lastHash(), fight));
            } catch (DamagedFight e) {
                unopened.add(String.valueOf(e.getMessage()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        if (unopened.size() == files.size()) {
            throw new DamagedFight(String.join("\n", unopened));
        }
        return new ViewedFiles(List.copyOf(byHash.values()), players, unopened);
    }

    /** Where each player's page is, or else the only match's, for the line that says that the viewer is ready. */
    String pages(URI server) {
        if (players.isEmpty() && fights.size() == 1) {
            return "match " + page(server, "match", fights.get(0).match());
        }
        return players.stream()
                .distinct()
                .map(player -> "player " + page(server, "about", player))
                .collect(joining());
    }

    private static String page(URI server, String key, String id) {
        return server + "/#" + Parameters.none().with(key, id).toQuery() + "  ";
    }
}
