package effectledger.formats.unreal;

import effectledger.formats.source.BadInput;
import effectledger.formats.source.Place;
import effectledger.formats.source.YamlNode.Scalar;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads gameplay tags from a project's DefaultGameplayTags.ini, or from a tag table exported as CSV or JSON. */
public final class TagList {
    private static final Pattern INI = Pattern.compile("(?i)GameplayTagList\\h*=|\\[/Script/");
    private static final Pattern LISTING = Pattern.compile("(?i)\\h*([+.!-]?)\\h*GameplayTagList\\h*=");
    private static final Pattern TAG = Pattern.compile("(?i)[(,]\\h*Tag\\h*=\\h*(?:\"([^\"]*)\"|([^\",()]+)[,)])");

    private TagList() {}

    /** The tags, each at its line. Throws {@link BadInput} if there is none, since that would turn off their check. */
    public static List<Scalar> read(String file, String text) {
        List<Scalar> tags = INI.matcher(text).find() ? fromIni(file, text) : fromTable(file, text);
        if (tags.isEmpty()) {
            throw new BadInput(
                    Place.of(file), "the file lists no tags. Expected lines like +GameplayTagList=(Tag=\"A.B\").");
        }
        return tags;
    }

    /** The tags, if any. As in any Unreal config, {@code -} takes an earlier entry away and {@code !} all of them. */
    public static List<Scalar> fromIni(String file, String text) {
        Map<String, Scalar> tags = new LinkedHashMap<>();
        long number = 0;
        for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
            String line = lines.next();
            number++;
            Matcher listing = LISTING.matcher(line);
            if (!listing.lookingAt()) {
                continue;
            }
            switch (listing.group(1)) {
                case "!" -> tags.clear();
                case "-" -> tags.remove(tag(line, new Place(file, number)).text());
                default -> {
                    Scalar tag = tag(line, new Place(file, number));
                    tags.putIfAbsent(tag.text(), tag);
                }
            }
        }
        return List.copyOf(tags.values());
    }

    private static Scalar tag(String line, Place place) {
        Matcher tag = TAG.matcher(line);
        if (!tag.find()) {
            throw new BadInput(place, "this line names no tag. It should be like +GameplayTagList=(Tag=\"A.B\").");
        }
        return new Scalar(place, Objects.requireNonNullElse(tag.group(1), tag.group(2)), false);
    }

    private static List<Scalar> fromTable(String file, String text) {
        List<Sheet> sheets = Sheet.read(file, text, Sheet.headerWith("Tag"), "---,Tag,DevComment")
                .toList();
        List<Scalar> tags = new ArrayList<>();
        for (Sheet sheet : sheets) {
            int column = sheet.header().find("Tag");
            for (SheetRow row : sheet.rows()) {
                if (row.cell(column).isEmpty()) {
                    throw new BadInput(
                            row.place(), "this row has nothing under \"Tag\". Fill it in or remove the row.");
                }
                tags.add(new Scalar(row.place(), row.cell(column), false));
            }
        }
        return tags;
    }
}
