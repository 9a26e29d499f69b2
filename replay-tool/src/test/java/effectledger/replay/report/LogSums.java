package effectledger.replay.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;

/** Sums made straight from the lines of a combat log, by none of the product's code. */
final class LogSums {
    private static final Set<String> DAMAGE = Set.of(
            "SPELL_DAMAGE",
            "SPELL_PERIODIC_DAMAGE",
            "RANGE_DAMAGE",
            "DAMAGE_SPLIT",
            "DAMAGE_SHIELD",
            "SPELL_BUILDING_DAMAGE",
            "ENVIRONMENTAL_DAMAGE",
            "SWING_DAMAGE_LANDED");

    /** By what is summed and whose it is, such as {@code damage Player-1-0A}. */
    final Map<String, Double> totals = new TreeMap<>();

    final Map<String, String> summoners = new TreeMap<>();
    private final Map<String, String> owners = new TreeMap<>();
    private final int blockFields;

    /** @param blockFields how many fields describe a unit in this log's version */
    LogSums(Path log, int blockFields) throws IOException {
        this.blockFields = blockFields;
        List<CSVRecord> lines;
        try (Reader text = new InputStreamReader(new GZIPInputStream(Files.newInputStream(log)), UTF_8)) {
            lines = CSVFormat.DEFAULT
                    .builder()
                    .setEscape('\\')
                    .get()
                    .parse(text)
                    .getRecords();
        }
        Map<String, List<LocalTime>> landings = lines.stream()
                .filter(line -> event(line).equals("SWING_DAMAGE_LANDED"))
                .collect(Collectors.groupingBy(LogSums::units, Collectors.mapping(LogSums::time, Collectors.toList())));
        for (CSVRecord line : lines) {
            String event = event(line);
            if (DAMAGE.contains(event) || (event.equals("SWING_DAMAGE") && !lands(line, landings))) {
                add("damage", line.get(1), figure(line, 0));
            } else if (event.equals("SPELL_HEAL") || event.equals("SPELL_PERIODIC_HEAL")) {
                add("healing", line.get(1), figure(line, 0));
                add("overheal", line.get(1), figure(line, 2));
            } else if (event.equals("SPELL_ABSORBED")) {
                int caster = line.get(9).contains("-") ? 9 : 12;
                add(
                        "absorbed by",
                        owners.getOrDefault(line.get(caster), line.get(caster)),
                        Double.parseDouble(line.get(caster + 7)));
                add("absorbed on", line.get(5), Double.parseDouble(line.get(caster + 7)));
            } else if (event.equals("UNIT_DIED") && line.get(5).startsWith("Player-")) {
                add("deaths", line.get(5), line.size() > 9 && line.get(9).equals("1") ? 0 : 1);
            } else if (event.equals("SPELL_SUMMON")) {
                summoners.put(line.get(5), line.get(1));
                owners.put(line.get(5), line.get(1));
            } else if (event.equals("SPELL_CAST_SUCCESS")
                    && line.size() > 13
                    && line.get(13).contains("-")) {
                owners.put(line.get(12), line.get(13));
            }
        }
    }

    private void add(String what, String whose, double amount) {
        if (amount > 0) {
            totals.merge(what + " " + (whose.matches("0+") ? null : whose), amount, Double::sum);
        }
    }

    /** Nine fields name the event and its units, three the spell, and a block, which can be absent, describes a unit. */
    private double figure(CSVRecord line, int index) {
        String event = event(line);
        int before = event.startsWith("SWING") ? 9 : event.startsWith("ENVIRONMENTAL") ? 10 : 12;
        return Double.parseDouble(line.get(before + (line.size() > before + blockFields ? blockFields : 0) + index));
    }

    private static boolean lands(CSVRecord swing, Map<String, List<LocalTime>> landings) {
        LocalTime swung = time(swing);
        return landings.getOrDefault(units(swing), List.of()).stream()
                .anyMatch(landed -> Math.abs(Duration.between(swung, landed).toMillis()) <= 200);
    }

    private static String units(CSVRecord line) {
        return line.get(1) + line.get(5);
    }

    private static String event(CSVRecord line) {
        return line.get(0).substring(line.get(0).lastIndexOf(' ') + 1);
    }

    private static LocalTime time(CSVRecord line) {
        return LocalTime.parse(line.get(0).split(" ", 2)[1].substring(0, "00:00:00.000".length()));
    }
}
