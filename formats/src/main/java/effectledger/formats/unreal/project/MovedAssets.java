package effectledger.formats.unreal.project;

import static java.lang.String.CASE_INSENSITIVE_ORDER;

import effectledger.formats.unreal.asset.ObjectPath;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The redirects in config files that move assets, as after a plug-in is renamed. */
final class MovedAssets {
    private static final Pattern KEY = Pattern.compile("(?i)(Package|Class|Object)Redirects");
    private static final Pattern MATCHES_PART = Pattern.compile("(?i)Match(Substring|Wildcard)\\h*+=\\h*+\"?true");

    /** By package, or by {@code Package.Object}. */
    private final Map<String, String> exact = new TreeMap<>(CASE_INSENSITIVE_ORDER);

    private final Map<String, String> folders = new TreeMap<>(CASE_INSENSITIVE_ORDER.reversed());

    static boolean covers(String key, String from) {
        return KEY.matcher(key).matches() && from.startsWith("/") && !from.startsWith("/Script/");
    }

    void add(String from, String to, String setting) {
        if (MATCHES_PART.matcher(setting).find()) {
            folders.put(from.replace("...", ""), to.replace("...", ""));
        } else {
            exact.put(from, to);
        }
    }

    Optional<ObjectPath> destination(ObjectPath path) {
        String object = exact.getOrDefault(path.packageName() + "." + path.name(), "");
        int dot = object.lastIndexOf('.');
        if (dot > 0) {
            return Optional.of(new ObjectPath(object.substring(0, dot), path.outer(), object.substring(dot + 1)));
        }
        return Optional.ofNullable(exact.get(path.packageName()))
                .or(() -> inMovedFolder(path.packageName()))
                .map(moved -> new ObjectPath(moved, path.outer(), path.name()));
    }

    /** In their order, a folder comes before those that hold it. */
    private Optional<String> inMovedFolder(String packageName) {
        return folders.entrySet().stream()
                .filter(folder -> packageName.regionMatches(
                        true, 0, folder.getKey(), 0, folder.getKey().length()))
                .map(folder -> folder.getValue()
                        + packageName.substring(folder.getKey().length()))
                .findFirst();
    }
}
