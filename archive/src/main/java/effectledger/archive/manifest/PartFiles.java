package effectledger.archive.manifest;

import effectledger.archive.objects.DamagedArchive;
import effectledger.archive.objects.ObjectStore;
import effectledger.archive.objects.RecordFile;
import effectledger.schemas.ManifestPart;
import java.security.PrivateKey;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The manifest's files, as they lie: nothing here checks the chain. */
public final class PartFiles {
    private static final String FOLDER = "manifest/";
    private static final int PARTS_IN_A_FOLDER = 1000;
    private static final Pattern NAME = Pattern.compile(FOLDER + "\\d{9}/(\\d{12})\\.avro");

    private final ObjectStore objects;

    public PartFiles(ObjectStore objects) {
        this.objects = objects;
    }

    public static String name(long number) {
        return String.format(Locale.ROOT, "%s%09d/%012d.avro", FOLDER, number / PARTS_IN_A_FOLDER, number);
    }

    /** Empty if it is not there; a {@link DamagedArchive} if it cannot be read, or is another part. */
    public Optional<StoredPart> read(long number) {
        return objects.get(name(number)).map(bytes -> {
            StoredPart stored = StoredPart.of(describe(number), bytes);
            if (stored.part().getNumber() != number) {
                throw new DamagedArchive("%s holds part %d of a manifest, where part %d belongs."
                        .formatted(describe(number), stored.part().getNumber(), number));
            }
            return stored;
        });
    }

    StoredPart require(long number) {
        return read(number).orElseThrow(() -> missing(number));
    }

    /** The highest number that a part has, given one that a part once had, or 0. It takes a few calls however many there are. */
    public long last(long known) {
        long present = known > 0 ? known : gallop();
        // The listing, unlike the search, sees past a part that was removed.
        try (Stream<String> names = objects.list(FOLDER, name(Math.max(0, present - 1)))) {
            return names.map(NAME::matcher)
                    .filter(Matcher::matches)
                    .mapToLong(name -> Long.parseLong(name.group(1)))
                    .max()
                    .orElse(0);
        }
    }

    /** The lowest number after this one that a part has. */
    public OptionalLong next(long number) {
        try (Stream<String> names = objects.list(FOLDER, name(number))) {
            return names.map(NAME::matcher)
                    .filter(Matcher::matches)
                    .mapToLong(name -> Long.parseLong(name.group(1)))
                    .findFirst();
        }
    }

    /** Writes a part unless its number is taken. */
    Optional<StoredPart> create(ManifestPart part, @Nullable PrivateKey key) {
        String name = name(part.getNumber());
        byte[] bytes = RecordFile.write(part, key);
        StoredPart stored = StoredPart.of(name, bytes);
        // A client that lost the answer and tried again finds the number taken by its own write.
        boolean ours = objects.create(name, bytes)
                || objects.get(name)
                        .filter(found -> Arrays.equals(found, bytes))
                        .isPresent();
        return ours ? Optional.of(stored) : Optional.empty();
    }

    String describe(long number) {
        return objects.describe(name(number));
    }

    DamagedArchive missing(long number) {
        return new DamagedArchive(
                "Part %d of the archive's manifest is missing: %s. Put it back from a backup, or check that archive.url is the one that this ledger has written to."
                        .formatted(number, describe(number)));
    }

    /** A part whose successor is absent, to within a page of a listing. */
    private long gallop() {
        long present = 0;
        long step = PARTS_IN_A_FOLDER / 2;
        for (; exists(present + step); step *= 2) {
            present += step;
        }
        for (step /= 2; step >= PARTS_IN_A_FOLDER / 2; step /= 2) {
            present += exists(present + step) ? step : 0;
        }
        return present;
    }

    private boolean exists(long number) {
        return objects.size(name(number)).isPresent();
    }
}
