package effectledger.replay.catalogue;

import java.util.List;

/** The matches whose ids begin with any of some texts, letter for letter. */
public record MatchPrefixes(List<String> texts) {
    public static final MatchPrefixes ALL = new MatchPrefixes(List.of(""));

    public MatchPrefixes {
        texts = texts.stream().distinct().sorted().toList();
    }

    public boolean covers(String match) {
        return texts.stream().anyMatch(match::startsWith);
    }

    public boolean coversAll() {
        return texts.contains("");
    }
}
