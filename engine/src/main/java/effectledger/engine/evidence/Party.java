package effectledger.engine.evidence;

import effectledger.schemas.Basis;
import effectledger.schemas.MeasureKind;
import org.jspecify.annotations.Nullable;

/** An actor that is a player's. It decides which of the archetype and the level set a measure apart. */
final class Party {
    final RecentValues recent = new RecentValues();
    final @Nullable String archetype;

    private final PlayerSamples samples;

    Party(PlayerSamples samples, @Nullable String archetype) {
        this.samples = samples;
        this.archetype = archetype;
    }

    void chance(Basis basis, @Nullable String subject) {
        samples.chance(new MeasureKey(MeasureKind.chances, basis, subject, null, null, archetype, null));
        if (subject != null) {
            chance(basis, null);
        }
    }

    /** A finding that favours anyone also counts with no subject, where all effects or abilities are taken together. */
    void count(
            MeasureKind kind,
            Basis basis,
            @Nullable String subject,
            @Nullable String detail,
            @Nullable String attribute) {
        samples.count(new MeasureKey(kind, basis, subject, detail, attribute, archetype, null));
        if (subject != null && (kind == MeasureKind.favourable || kind == MeasureKind.unfavourable)) {
            count(kind, basis, null, detail, null);
        }
    }

    void gain(Basis basis, @Nullable String subject, String finding, @Nullable String attribute, double gain) {
        samples.value(new MeasureKey(MeasureKind.gain, basis, subject, finding, attribute, archetype, null), gain, 0);
    }

    /** Dice are the same for everyone. */
    void roll(String subject, int position, double roll, double worth) {
        samples.value(
                new MeasureKey(MeasureKind.roll, null, subject, Integer.toString(position), null, null, null),
                roll,
                worth);
    }

    void setByCaller(String subject, String key, float level, double value, double worth) {
        samples.value(
                new MeasureKey(MeasureKind.setByCaller, null, subject, key, null, archetype, level), value, worth);
    }

    void hit(MeasureKind kind, String effect, float level, double amount) {
        samples.value(new MeasureKey(kind, null, effect, null, null, archetype, level), amount, 0);
    }

    void odditySize(String kind, @Nullable String effect, @Nullable String attribute, double amount) {
        samples.value(
                new MeasureKey(MeasureKind.odditySize, null, effect, kind, attribute, archetype, null), amount, 0);
    }
}
