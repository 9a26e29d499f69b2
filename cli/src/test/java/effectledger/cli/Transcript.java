package effectledger.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A command in a console block of the manual, and the lines that are shown under it. */
record Transcript(String command, List<String> lines) {
    private static final Pattern STEP = Pattern.compile("(?ms)^\\$ ([^\n]*)\n(.*?)(?=^\\$ |^```)");
    private static final Pattern WORD = Pattern.compile("\"[^\"]*\"|\\S+");

    static List<Transcript> allIn(String page) {
        return STEP.matcher(page)
                .results()
                .map(step -> new Transcript(step.group(1), step.group(2).lines().toList()))
                .toList();
    }

    /** The words after the program's name, with the files that they name taken to be in the folder. */
    Object[] arguments(Path folder) {
        return WORD.matcher(command)
                .results()
                .skip(1)
                .map(word -> word.group().replace("\"", ""))
                .map(word -> word.matches(".*\\.(jsonl|yaml|fight|case|pem)") ? folder.resolve(word) : word)
                .toArray();
    }

    /** Holds what the command printed, when it was run on the folder's files, to what is shown. */
    void assertShows(String printed, Path folder) {
        assertThat(printed.replace(folder + "/", "")).as(command).matches(shown());
    }

    /** A line of three dots stands for any lines. */
    private Pattern shown() {
        return Pattern.compile(lines.stream()
                .map(line -> line.equals("...") ? "(.*\n)*?" : Pattern.quote(line) + "\n")
                .collect(joining()));
    }
}
