package effectledger.formats.wow;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.formats.wow.Line.Aura;
import effectledger.formats.wow.Line.Unit;
import java.nio.ByteBuffer;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** A run of lines that becomes at most one match: a marked fight, or what lies between two. Found by reading ahead. */
final class Stretch {
    private static final long LONGEST_SILENCE_MILLIS = 5 * 60_000;
    /** Half of what a match may hold alive. */
    private static final int MOST_UNITS = 10_000;

    private static final int LONGEST_SLUG = 40;

    /** Goes into every checksum. It changes when a log comes to give other commands, so that their ids change too. */
    private static final int TRANSLATION = 2;

    private final Line first;
    private final Backstory backstory;
    private final Map<String, UnitFacts> units = new LinkedHashMap<>();
    private final Outcome outcome = new Outcome();
    private final CRC32C content = new CRC32C();
    private List<Aura> openingAuras = List.of();
    private Line last;
    private boolean hasCombat;

    private Stretch(Line first, Backstory backstory) {
        this.first = first;
        this.last = first;
        this.backstory = backstory;
        content.update(TRANSLATION);
    }

    /** Reads through the next stretch, and brings the backstory up to its end; null at the end of the log. */
    static @Nullable Stretch survey(JoinedLines log, Backstory backstory) {
        Line line = log.peek();
        if (line == null) {
            return null;
        }
        Stretch stretch = new Stretch(line, backstory);
        do {
            stretch.add(line);
            backstory.follow(line);
            log.skip();
            line = log.peek();
        } while (line != null && !stretch.endsBefore(line));
        stretch.close();
        if (line != null && stretch.isSilentUntil(line)) {
            backstory.loseSight();
        }
        return stretch;
    }

    /** Whether it is worth a match. */
    boolean isCombat() {
        return hasCombat || (isMarked() && !units.isEmpty());
    }

    /** The auras that were up as it began, on the units that it names. */
    List<Aura> openingAuras() {
        return openingAuras;
    }

    boolean namesShields() {
        return backstory.namesShields();
    }

    @Nullable
    String outcome() {
        return outcome.word();
    }

    LogTime start() {
        return first.stamp();
    }

    long lastLine() {
        return last.number();
    }

    String title() {
        return first.action() instanceof Line.FightStart start ? start.title() : "Combat";
    }

    /** Eight hex digits that stand for its lines. */
    String fingerprint() {
        return fingerprint(content);
    }

    /**
     * Such as {@code fractillus-20260216-231431-5c1e09ab}: safe in a file name, the same each time that a log is
     * imported, and different for two players' logs of one fight.
     */
    String matchId(String rulesName) {
        String ascii = Normalizer.normalize(title(), Normalizer.Form.NFD).replaceAll("[\\p{M}']", "");
        String slug = ascii.substring(0, Math.min(ascii.length(), LONGEST_SLUG))
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-")
                .replaceAll("^-|-$", "");
        CRC32C identity = new CRC32C();
        identity.update((rulesName + fingerprint()).getBytes(UTF_8));
        return (slug.isEmpty() ? "encounter" : slug) + "-" + start().compact() + "-" + fingerprint(identity);
    }

    UnitFacts unit(String id) {
        return units.computeIfAbsent(id, unseen -> new UnitFacts(id, backstory.aurasOn(id)));
    }

    /** The unit's owner, if the log gives more of it than an id. */
    @Nullable
    String namedOwnerOf(String id) {
        String owner = unit(id).owner();
        UnitFacts facts = units.get(owner);
        return facts != null && facts.isNamed() ? owner : null;
    }

    private boolean isMarked() {
        return first.action() instanceof Line.FightStart;
    }

    private boolean isSilentUntil(Line next) {
        return Math.abs(next.stamp().millis() - last.stamp().millis()) > LONGEST_SILENCE_MILLIS;
    }

    private boolean endsBefore(Line next) {
        if (last.action() instanceof Line.FightEnd
                || next.action() instanceof Line.FightStart
                || isSilentUntil(next)
                || units.size() >= MOST_UNITS) {
            return true;
        }
        // Some encounters move the raid to another zone. Leaving an arena ends it, with or without its end line.
        return next.action() instanceof Line.Break pause
                && (!(first.action() instanceof Line.FightStart fight) || (fight.arena() && pause.zone()));
    }

    private void add(Line line) {
        last = line;
        content.update(
                ByteBuffer.allocate(Integer.BYTES).putInt(line.checksum()).flip());
        outcome.follow(line);
        if (line.action() instanceof Line.Deed deed) {
            meet(deed.source(), deed.target());
        }
        if (line.action() instanceof Line.Hit hit) {
            hasCombat = true;
            hit.shields().forEach(shield -> meet(shield.caster()));
            unit(hit.target().id()).hit(hit);
        } else if (line.action() instanceof Aura aura) {
            // Creatures come into sight with their auras on, and so do passers-by outside a fight.
            UnitFacts target = unit(aura.target().id());
            target.aura(aura, isMarked() && target.isPlayer());
        } else if (line.action() instanceof Line.Death death) {
            hasCombat |= Unit.isPlayer(death.victim().id());
            meet(death.victim());
        }
        if (line.report() != null) {
            unit(line.report().unit()).reported(line.report());
        }
    }

    /** What earlier lines add to its commands goes into its checksum too. */
    private void close() {
        openingAuras = units.values().stream()
                .flatMap(unit -> unit.openingAuras().stream())
                .toList();
        for (Aura aura : openingAuras) {
            meet(aura.source());
            content.update((aura.target().id() + aura.spell().id() + " " + aura.stacks()).getBytes(UTF_8));
        }
        for (String id : List.copyOf(units.keySet())) {
            Unit summoner = backstory.summonerOf(id);
            if (summoner != null) {
                meet(summoner);
                unit(id).summonedBy(summoner.id());
                content.update(summoner.id().getBytes(UTF_8));
            }
        }
    }

    private void meet(@Nullable Unit... named) {
        for (Unit unit : named) {
            if (unit != null) {
                unit(unit.id()).named(unit.name());
            }
        }
    }

    private static String fingerprint(CRC32C checksum) {
        return HexFormat.of().toHexDigits((int) checksum.getValue());
    }
}
