package effectledger.formats.unreal.project;

import static java.lang.String.CASE_INSENSITIVE_ORDER;

import effectledger.formats.source.BadInput;
import effectledger.formats.source.TextFile;
import effectledger.formats.unreal.TagList;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a project's text files say: its engine, its tags, and what has been renamed since an asset was saved. */
public final class ProjectConfig {
    private static final int MOST_BYTES = 16 << 20;
    private static final int MOST_RENAMINGS = 32;
    private static final Pattern ENGINE_SINCE_5_4 =
            Pattern.compile("\"EngineAssociation\"\\s*:\\s*\"(5\\.([4-9]|\\d\\d)|[6-9]\\.\\d)");
    private static final Pattern SETTING =
            Pattern.compile("(?i)\\h*+[+.]?\\h*+(\\w+Redirects|SharedAttributeNames)\\h*=(.*)");
    private static final Pattern OLD_NAME = Pattern.compile("(?i)\\bOld(?:Tag|Class)?Name\\h*+=\\h*+\"?([^\",)]+)");
    private static final Pattern NEW_NAME = Pattern.compile("(?i)\\bNew(?:Tag|Class)?Name\\h*+=\\h*+\"?([^\",)]+)");

    private final List<String> tags = new ArrayList<>();
    private final Set<String> sharedAttributes = new TreeSet<>(CASE_INSENSITIVE_ORDER);
    private final Map<String, String> renamedTags = new TreeMap<>(CASE_INSENSITIVE_ORDER);
    private final Map<String, String> renamedClasses = new TreeMap<>(CASE_INSENSITIVE_ORDER);
    private final Map<String, String> renamedProperties = new TreeMap<>(CASE_INSENSITIVE_ORDER);
    private final MovedAssets movedAssets = new MovedAssets();
    private boolean engineSince54;

    ProjectConfig(ProjectFolder folder, Consumer<LeftOut> leftOut) {
        List<Path> files = new ArrayList<>(folder.configFiles());
        folder.descriptor().ifPresent(files::add);
        for (Path file : files) {
            String name = folder.relative(file);
            try {
                String text = text(name, file);
                engineSince54 |= ENGINE_SINCE_5_4.matcher(text).find();
                text.lines().map(SETTING::matcher).filter(Matcher::matches).forEach(this::take);
                TagList.fromIni(name, text).forEach(tag -> tags.add(tag.text()));
            } catch (BadInput e) {
                e.problems()
                        .forEach(problem -> leftOut.accept(LeftOut.file(
                                problem.place().line() == 0
                                        ? name
                                        : problem.place().toString(),
                                problem.message().replaceFirst("\\.$", ""))));
            }
        }
    }

    private static String text(String name, Path file) {
        if (!Files.isRegularFile(file)) {
            throw new BadInput(name, 0, "it is not a file, or is a link that leads nowhere");
        }
        byte[] bytes = TextFile.head(file, MOST_BYTES + 1);
        if (bytes.length > MOST_BYTES) {
            throw new BadInput(name, 0, "the file is larger than the limit of 16 MiB");
        }
        return TextFile.decode(name, bytes);
    }

    private void take(Matcher setting) {
        String key = setting.group(1);
        if (key.equalsIgnoreCase("SharedAttributeNames")) {
            sharedAttributes.add(setting.group(2).replace("\"", "").strip());
        }
        Matcher oldName = OLD_NAME.matcher(setting.group(2));
        Matcher newName = NEW_NAME.matcher(setting.group(2));
        if (!oldName.find() || !newName.find()) {
            return;
        }
        String from = oldName.group(1).strip();
        String to = newName.group(1).strip();
        if (key.equalsIgnoreCase("GameplayTagRedirects")) {
            renamedTags.put(from, to);
        } else if (MovedAssets.covers(key, from)) {
            movedAssets.add(from, to, setting.group(2));
        } else if (key.equalsIgnoreCase("ClassRedirects") || key.equalsIgnoreCase("ActiveClassRedirects")) {
            renamedClasses.put(lastParts(from, 1), lastParts(to, 1));
        } else if (key.equalsIgnoreCase("PropertyRedirects")) {
            renamedProperties.put(lastParts(from, 2), lastParts(to, 1));
        }
    }

    /** A redirect may give a name with its module or without. */
    private static String lastParts(String path, int count) {
        List<String> parts = List.of(path.split("[.:]", -1));
        return String.join(".", parts.subList(Math.max(0, parts.size() - count), parts.size()));
    }

    MovedAssets movedAssets() {
        return movedAssets;
    }

    boolean engineSince54() {
        return engineSince54;
    }

    public List<String> tags() {
        return tags;
    }

    /** Whether the plug-in is set to send attributes of this name with their set's. */
    public boolean isShared(String attribute) {
        return sharedAttributes.contains(attribute);
    }

    public String currentTag(String tag) {
        return follow(tag, "", renamedTags);
    }

    public String currentClass(String cppClass) {
        return follow(cppClass, "", renamedClasses);
    }

    public String currentProperty(String cppClass, String property) {
        String underOldClass = follow(property, cppClass + ".", renamedProperties);
        return follow(underOldClass, currentClass(cppClass) + ".", renamedProperties);
    }

    private static String follow(String name, String prefix, Map<String, String> renamed) {
        String current = name;
        for (int step = 0; step < MOST_RENAMINGS; step++) {
            current = Optional.ofNullable(renamed.get(prefix + current)).orElse(current);
        }
        return current;
    }
}
