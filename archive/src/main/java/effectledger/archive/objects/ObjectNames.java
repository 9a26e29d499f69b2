package effectledger.archive.objects;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.engine.Chain;
import effectledger.formats.source.Wording;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;

/** Names that mean the same in S3 and on any disk, whether or not it tells capitals from small letters. */
public final class ObjectNames {
    private static final String SEGMENT = "[a-z0-9][a-z0-9.-]{0,127}";
    private static final Pattern NAME = Pattern.compile(SEGMENT + "(/" + SEGMENT + "){0,7}");
    private static final int LONGEST_HINT = 40;

    private ObjectNames() {}

    public static boolean isName(String text) {
        return NAME.matcher(text).matches();
    }

    /** @throws DamagedArchive if it is no name, which only an altered manifest can give */
    static String checked(String name) {
        if (!isName(name)) {
            throw new DamagedArchive(Wording.quote(name) + " cannot be the name of a file in the archive.");
        }
        return name;
    }

    /** As much of any text as can start a name, for whoever browses the store. Many texts give the same. */
    public static String hint(String text) {
        String plain =
                text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-").replaceAll("^-|-$", "");
        return plain.isEmpty() ? "match" : plain.substring(0, Math.min(plain.length(), LONGEST_HINT));
    }

    /** Stands for any text in a name, and for no other text. */
    public static String digest(String text) {
        return HexFormat.of().formatHex(Chain.sha256().digest(text.getBytes(UTF_8)));
    }

    public static String unique() {
        return UUID.randomUUID().toString().replace("-", "");
    }
}
