package effectledger.formats.unreal.vocabulary;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;

import effectledger.engine.Limits;
import effectledger.formats.rules.declared.DeclaredNames;
import effectledger.formats.source.Wording;
import effectledger.formats.unreal.asset.ObjectPath;
import effectledger.formats.unreal.asset.UnreadableAsset;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What things are called in the rules. The plug-in calls effects and abilities the same. */
public final class Names {
    public static final Comparator<String> ORDER = Comparator.comparing(DeclaredNames::fold);

    private static final Pattern UNFIT = Pattern.compile("^$|^\\s|\\s$|[\\p{Cc}\\p{Cs}\\p{Cn}\\p{Zl}\\p{Zp}\\ufeff]");

    private Names() {}

    /** By each path's key: its short name, or its package's path if another has that short name too. */
    public static Map<String, String> toldApart(Collection<ObjectPath> paths) {
        Map<String, String> names = new HashMap<>();
        for (List<ObjectPath> twins : paths.stream()
                .collect(groupingBy(path -> DeclaredNames.fold(path.shortName())))
                .values()) {
            // No two C++ classes have one name, so such twins are one class whose module was renamed.
            boolean alone = twins.stream()
                            .map(path -> path.isCpp() ? "" : path.key())
                            .distinct()
                            .count()
                    == 1;
            twins.forEach(path -> names.put(path.key(), alone ? path.shortName() : longName(path)));
        }
        return names;
    }

    private static String longName(ObjectPath path) {
        return path.isCpp() ? path.packageName() + "." + path.name() : path.packageName();
    }

    /** The name, if rules can hold it. */
    public static String fit(String name) {
        if (name.getBytes(UTF_8).length > Limits.NAME_BYTES) {
            throw new UnreadableAsset(
                    "the name " + Wording.quote(name) + " is longer than the limit of " + Limits.NAME_BYTES + " bytes");
        }
        if (UNFIT.matcher(name).find()) {
            throw new UnreadableAsset(Wording.quote(name) + " cannot be a name in rules");
        }
        return name;
    }
}
