package effectledger.formats.wow;

import effectledger.formats.wow.Line.Action;
import effectledger.formats.wow.Line.Report;
import effectledger.formats.wow.Line.Spell;
import effectledger.formats.wow.Line.Unit;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads lines of every log version. It remembers the header, since a line does not always show its own layout. */
final class LineParser {
    private static final Set<String> DAMAGE = Set.of(
            "SPELL_DAMAGE",
            "SPELL_PERIODIC_DAMAGE",
            "RANGE_DAMAGE",
            "DAMAGE_SPLIT",
            "DAMAGE_SHIELD",
            "SPELL_BUILDING_DAMAGE",
            "ENVIRONMENTAL_DAMAGE",
            "SWING_DAMAGE",
            "SWING_DAMAGE_LANDED");
    private static final Set<String> HEALING = Set.of("SPELL_HEAL", "SPELL_PERIODIC_HEAL");
    private static final Set<String> REPORTING = Set.of(
            "SPELL_CAST_SUCCESS",
            "SPELL_ENERGIZE",
            "SPELL_PERIODIC_ENERGIZE",
            "SPELL_DRAIN",
            "SPELL_PERIODIC_DRAIN",
            "SPELL_LEECH",
            "SPELL_PERIODIC_LEECH");
    private static final Pattern KIND = Pattern.compile("[A-Z][A-Z_]{2,60}");
    private static final Pattern COORDINATE = Pattern.compile("-?\\d++\\.\\d\\d");
    private static final int UNIT_FIELDS = 4;
    private static final int SPELL_FIELDS = 3;
    private static final int SOURCE = 1;
    private static final int TARGET = 5;
    private static final int SPELL = 9;
    private static final int AFTER_SPELL = 12;
    private static final int VERSION_4_COORDINATE = 10;
    private static final int MOST_STACKS = 1_000_000;

    private final LogCalendar calendar = new LogCalendar();
    private boolean hasBaseAmounts = true;

    /** Throws {@link UnreadableLine} if a line of a kind that is of use lacks what that kind has. */
    Line parse(long number, String text) {
        Matcher time = LogCalendar.FORM.matcher(text);
        if (!time.lookingAt()) {
            throw new UnreadableLine("it does not start with a time such as 7/28/2024 14:36:49.528");
        }
        LogTime stamp = calendar.read(time);
        LineFields fields = new LineFields(text, time.end());
        String kind = fields.text(0);
        if (!KIND.matcher(kind).matches()) {
            throw new UnreadableLine("no event such as SPELL_DAMAGE follows its time");
        }
        if (!DAMAGE.contains(kind) && !HEALING.contains(kind) && !REPORTING.contains(kind)) {
            return new Line(number, text.hashCode(), stamp, kind, plainAction(kind, fields), null);
        }
        int block = kind.startsWith("SWING") || kind.startsWith("ENVIRONMENTAL") ? SPELL : AFTER_SPELL;
        int suffix = blockEnd(fields, block);
        Report report = suffix == block ? null : report(fields, block);
        Action action = REPORTING.contains(kind) ? castOrMention(kind, fields) : hit(kind, fields, suffix);
        return new Line(number, text.hashCode(), stamp, kind, action, report);
    }

    private @Nullable Action plainAction(String kind, LineFields fields) {
        return switch (kind) {
            case "SPELL_AURA_APPLIED", "SPELL_AURA_REFRESH" -> aura(kind, fields, null);
            case "SPELL_AURA_APPLIED_DOSE", "SPELL_AURA_REMOVED_DOSE" ->
                aura(kind, fields, (int) Math.max(1, Math.min(fields.number(AFTER_SPELL + 1), MOST_STACKS)));
            case "SPELL_AURA_REMOVED" -> aura(kind, fields, 0);
            case "UNIT_DIED" -> {
                Unit victim = fields.unit(TARGET);
                boolean unconscious = fields.optional(SPELL).equals("1");
                yield victim == null || unconscious ? null : new Line.Death(victim);
            }
            case "ENCOUNTER_START" -> new Line.FightStart(fields.name(2), false);
            case "ARENA_MATCH_START" -> new Line.FightStart("Arena " + fields.name(3), true);
            case "ENCOUNTER_END" -> new Line.FightEnd(false, fields.optional(5));
            case "ARENA_MATCH_END" -> new Line.FightEnd(true, fields.optional(1));
            case "COMBATANT_INFO" -> new Line.Combatant(fields.optional(1), fields.optional(2));
            case "SPELL_ABSORBED" -> absorb(fields);
            case "SPELL_SUMMON" -> summon(fields);
            case "ZONE_CHANGE" -> new Line.Break(true);
            case "COMBAT_LOG_VERSION" -> {
                hasBaseAmounts = fields.number(1) > 4;
                yield new Line.Break(false);
            }
            default -> kind.endsWith("_MISSED") ? miss(kind, fields) : null;
        };
    }

    /** The advanced block grows with each version, but always ends a fixed way after its first coordinate. */
    private int blockEnd(LineFields fields, int block) {
        for (int i = block + VERSION_4_COORDINATE; i < fields.size(); i++) {
            if (COORDINATE.matcher(fields.text(i)).matches()) {
                hasBaseAmounts = i > block + VERSION_4_COORDINATE;
                return i + (hasBaseAmounts ? 5 : 3);
            }
        }
        return block;
    }

    private static @Nullable Report report(LineFields fields, int block) {
        String unit = fields.id(block);
        long maxHealth = fields.number(block + 3);
        return unit == null || maxHealth <= 0
                ? null
                : new Report(unit, fields.id(block + 1), fields.number(block + 2), maxHealth);
    }

    private @Nullable Action hit(String kind, LineFields fields, int suffix) {
        boolean environmental = kind.startsWith("ENVIRONMENTAL");
        boolean heals = HEALING.contains(kind);
        Spell spell = environmental
                ? new Spell(0, fields.name(suffix))
                : kind.startsWith("SWING") ? Spell.MELEE : fields.spell(SPELL);
        int amount = environmental ? suffix + 1 : suffix;
        int excess = amount + (hasBaseAmounts ? 2 : 1);
        int absorbed = excess + (heals ? 1 : 4);
        Unit target = fields.unit(TARGET);
        return target == null
                ? null
                : new Line.Hit(
                        fields.unit(SOURCE),
                        target,
                        spell,
                        heals,
                        kind.startsWith("SPELL_PERIODIC"),
                        fields.number(amount),
                        fields.number(excess),
                        fields.number(absorbed),
                        fields.text(absorbed + 1).equals("1"),
                        List.of());
    }

    /** Of misses, only a hit that shields took whole is of use. Its amount follows the hand, where the log gives one. */
    private static @Nullable Action miss(String kind, LineFields fields) {
        boolean melee = kind.startsWith("SWING");
        int why = melee ? SPELL : AFTER_SPELL;
        if (!fields.optional(why).equals("ABSORB")) {
            return null;
        }
        Unit target = fields.unit(TARGET);
        int amount = fields.isNumber(why + 2) ? why + 2 : why + 1;
        return target == null || !fields.isNumber(amount)
                ? null
                : Line.Hit.whollyAbsorbed(
                        fields.unit(SOURCE),
                        target,
                        melee ? Spell.MELEE : fields.spell(SPELL),
                        kind.startsWith("SPELL_PERIODIC"),
                        fields.number(amount));
    }

    /** The hit's spell, which melee lacks, then the shield's caster, its spell and the amount. */
    private static @Nullable Action absorb(LineFields fields) {
        boolean melee = fields.isNumber(SPELL + UNIT_FIELDS);
        int caster = melee ? SPELL : AFTER_SPELL;
        int spell = caster + UNIT_FIELDS;
        Line.Shield shield =
                new Line.Shield(fields.unit(caster), fields.spell(spell), fields.number(spell + SPELL_FIELDS));
        Unit target = fields.unit(TARGET);
        // An overdrawn shield is logged with a negative amount. It absorbed nothing.
        return target == null || shield.amount() <= 0
                ? null
                : new Line.Absorb(fields.unit(SOURCE), target, melee ? Spell.MELEE : fields.spell(SPELL), shield);
    }

    private static Action castOrMention(String kind, LineFields fields) {
        Unit source = fields.unit(SOURCE);
        return source != null && kind.equals("SPELL_CAST_SUCCESS")
                ? new Line.Cast(source, fields.unit(TARGET), fields.spell(SPELL))
                : new Line.Mention(source, fields.unit(TARGET));
    }

    private static @Nullable Action summon(LineFields fields) {
        Unit owner = fields.unit(SOURCE);
        Unit pet = fields.unit(TARGET);
        return owner == null || pet == null ? null : new Line.Summon(owner, pet);
    }

    private static @Nullable Action aura(String kind, LineFields fields, @Nullable Integer stacks) {
        Unit target = fields.unit(TARGET);
        boolean harmful = fields.text(AFTER_SPELL).equals("DEBUFF");
        boolean begins = kind.equals("SPELL_AURA_APPLIED");
        return target == null
                ? null
                : new Line.Aura(fields.unit(SOURCE), target, fields.spell(SPELL), harmful, begins, stacks);
    }
}
