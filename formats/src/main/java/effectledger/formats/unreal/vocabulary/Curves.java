package effectledger.formats.unreal.vocabulary;

import effectledger.formats.unreal.asset.CurvePoint;
import effectledger.formats.unreal.asset.ObjectPath;
import effectledger.formats.unreal.asset.Properties;
import effectledger.formats.unreal.asset.UnreadableAsset;
import effectledger.formats.unreal.project.LeftOut;
import effectledger.formats.unreal.project.TableAsset;
import effectledger.formats.unreal.project.UnrealProject;
import effectledger.formats.unreal.yaml.Keys;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The rows of all curve tables. A curve goes by its row's name, after its table's if two tables have that row. */
public final class Curves {
    /** Well within what a rules file may hold. */
    private static final int MOST_KEYS = 100_000;

    private record Row(TableAsset table, String name, Properties stored) {}

    private final UnrealProject project;
    private final SortedMap<String, Keys> curves = new TreeMap<>(Names.ORDER);

    /** By table and row: the curve's name, which is empty if it was left out. */
    private final Map<String, Map<String, String>> names = new HashMap<>();

    private final Map<String, List<ObjectPath>> composites = new HashMap<>();
    private final Set<String> positive = new HashSet<>();

    public Curves(UnrealProject project, Consumer<LeftOut> leftOut) {
        this.project = project;
        List<TableAsset> tables = project.tables(TableAsset.Kind.CURVES);
        List<Row> rows = readRows(tables, leftOut);
        Map<String, String> tableNames =
                Names.toldApart(tables.stream().map(TableAsset::path).toList());
        Map<String, Integer> uses = new TreeMap<>(Names.ORDER);
        rows.forEach(row -> uses.merge(row.name(), 1, Integer::sum));
        for (Row row : rows) {
            String table = row.table().path().key();
            String name = uses.getOrDefault(row.name(), 0) > 1 ? tableNames.get(table) + "." + row.name() : row.name();
            while (curves.containsKey(name)) {
                name += "_";
            }
            names.computeIfAbsent(table, none -> new TreeMap<>(Names.ORDER))
                    .put(row.name(), declare(name, row, leftOut) ? name : "");
        }
        for (TableAsset table : project.tables(TableAsset.Kind.COMPOSITE_CURVES)) {
            try {
                composites.put(table.path().key(), table.read().properties().list("ParentTables", ObjectPath.class));
            } catch (UnreadableAsset e) {
                leftOut.accept(LeftOut.file(table.shown(), e.reason()));
            }
        }
    }

    private static List<Row> readRows(List<TableAsset> tables, Consumer<LeftOut> leftOut) {
        List<Row> rows = new ArrayList<>();
        long keys = 0;
        for (TableAsset table : tables) {
            try {
                Map<String, Properties> stored = table.read().rows();
                long more = stored.values().stream()
                        .mapToLong(row ->
                                Math.max(1, row.list("Keys", CurvePoint.class).size()))
                        .sum();
                if (keys + more > MOST_KEYS) {
                    throw new UnreadableAsset("its curves would pass the limit of 100,000 keys in a project");
                }
                keys += more;
                stored.forEach((name, row) -> rows.add(new Row(table, name, row)));
            } catch (UnreadableAsset e) {
                leftOut.accept(LeftOut.file(table.shown(), e.reason()));
            }
        }
        return rows;
    }

    private boolean declare(String name, Row row, Consumer<LeftOut> leftOut) {
        try {
            curves.put(Names.fit(name), CurveKeys.of(row.stored()));
            if (row.stored().list("Keys", CurvePoint.class).stream().allMatch(key -> key.value() > 0)) {
                positive.add(name);
            }
            return true;
        } catch (Unsure | UnreadableAsset e) {
            leftOut.accept(new LeftOut("curve", name, row.table().shown(), false, String.valueOf(e.getMessage())));
            return false;
        }
    }

    /** The curve that a {@code CurveTableRowHandle} picks, if it picks one. Throws {@link Unsure} if that is lacking. */
    public Optional<String> pickedBy(Properties handle) {
        String row = handle.text("RowName");
        return handle.object("CurveTable").filter(table -> !row.isEmpty()).map(table -> {
            String name = find(table, row);
            if (name.isEmpty()) {
                throw new Unsure("the curve " + row + " of " + table + " is missing or was left out");
            }
            return name;
        });
    }

    /** In a composite table, the last parent that has the row wins. */
    private String find(ObjectPath top, String row) {
        Deque<ObjectPath> waiting = new ArrayDeque<>(List.of(top));
        Set<String> seen = new HashSet<>();
        while (!waiting.isEmpty()) {
            String table = project.resolve(waiting.removeLast()).key();
            Map<String, String> rows = names.get(table);
            if (rows == null && !composites.containsKey(table)) {
                return "";
            }
            if (rows != null && rows.containsKey(row)) {
                return rows.get(row);
            }
            if (seen.add(table)) {
                waiting.addAll(composites.getOrDefault(table, List.of()));
            }
        }
        return "";
    }

    /** Whether all of a curve's keys are above 0. */
    public boolean isPositive(String curve) {
        return positive.contains(curve);
    }

    public SortedMap<String, Keys> all() {
        return curves;
    }
}
