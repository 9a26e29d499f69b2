package effectledger.replay.suspects;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingDouble;
import static java.util.stream.Collectors.toSet;

import effectledger.replay.suspects.Comparison.Entry;
import effectledger.replay.suspects.Comparison.Group;
import effectledger.schemas.NotableMatch;
import effectledger.schemas.Tally;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Everyone's tallies, by topic. It keeps each name once, since a large population has millions of them. */
final class TallyIndex {
    /** One player's tally in one group. */
    record Cell(
            Entrant player,
            Group group,
            long matches,
            long count,
            double sum,
            double squares,
            long agreement,
            List<NotableMatch> highest,
            List<NotableMatch> lowest) {}

    private final Map<Topic, List<Cell>> byTopic = new LinkedHashMap<>();
    private final Map<Group, Group> groups = new HashMap<>();
    private final Map<String, String> matchIds = new HashMap<>();

    void add(Entrant player, Tally tally) {
        Group group =
                new Group(tally.getMeasure().getArchetype(), tally.getMeasure().getLevel());
        byTopic.computeIfAbsent(Topic.of(tally.getMeasure()), topic -> new ArrayList<>())
                .add(new Cell(
                        player,
                        groups.computeIfAbsent(group, first -> first),
                        tally.getMatches(),
                        tally.getCount(),
                        tally.getSum(),
                        tally.getSquares(),
                        tally.getAgreement(),
                        shared(tally.getHighest()),
                        shared(tally.getLowest())));
    }

    Set<Topic> topics() {
        return byTopic.keySet();
    }

    /** The cells of those who have any. */
    Map<Entrant, List<Cell>> byPlayer(Topic topic) {
        return of(topic).stream().collect(groupingBy(Cell::player));
    }

    /** How often it happened to each of those to whom it did. */
    Map<Entrant, Double> sums(Topic topic) {
        return of(topic).stream().collect(groupingBy(Cell::player, summingDouble(Cell::sum)));
    }

    Comparison compareAverages(Topic topic) {
        return new Comparison(
                topic,
                of(topic).stream()
                        .map(cell -> new Entry(cell.player(), cell.group(), Sums.of(cell, cell)))
                        .toList());
    }

    /** A count is compared among all who had the chance, in the groups where anybody took it. */
    Comparison compareCounts(Topic topic) {
        Set<Group> taking = of(topic).stream().map(Cell::group).collect(toSet());
        Map<Entrant, List<Cell>> takers = byPlayer(topic);
        List<Entry> entries = new ArrayList<>();
        for (Cell chances : of(topic.chances())) {
            if (taking.contains(chances.group())) {
                Cell taken = null;
                for (Cell own : takers.getOrDefault(chances.player(), List.of())) {
                    taken = own.group().equals(chances.group()) ? own : taken;
                }
                entries.add(new Entry(chances.player(), chances.group(), Sums.of(chances, taken)));
            }
        }
        return new Comparison(topic, entries);
    }

    /** 1 if more of a value has plainly made for a better outcome, -1 if less has, and otherwise 0. */
    int betterWay(Topic topic) {
        long agreement = of(topic).stream().mapToLong(Cell::agreement).sum();
        long steps = of(topic).stream()
                .mapToLong(cell -> cell.count() - cell.matches())
                .sum();
        return Math.abs(agreement) > 4 * Math.sqrt((double) steps) ? Long.signum(agreement) : 0;
    }

    /** The matches of these cells that go furthest that way. */
    static List<String> notable(List<Cell> cells, int way) {
        return cells.stream()
                .flatMap(cell -> (way < 0 ? cell.lowest() : cell.highest()).stream())
                .sorted(comparingDouble(match -> -way * match.getValue()))
                .map(NotableMatch::getMatch)
                .toList();
    }

    private List<Cell> of(Topic topic) {
        return byTopic.getOrDefault(topic, List.of());
    }

    private List<NotableMatch> shared(List<NotableMatch> matches) {
        NotableMatch[] copies = new NotableMatch[matches.size()];
        for (int index = 0; index < copies.length; index++) {
            NotableMatch match = matches.get(index);
            copies[index] =
                    new NotableMatch(matchIds.computeIfAbsent(match.getMatch(), first -> first), match.getValue());
        }
        return List.of(copies);
    }
}
