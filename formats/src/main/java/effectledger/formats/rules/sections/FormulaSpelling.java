package effectledger.formats.rules.sections;

import effectledger.formats.rules.declared.DeclaredNames;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes a formula again with one spelling for each name and single spaces, so that neither letter case nor line
 * breaks change the rules' hash. The author's brackets and numbers stay as they are.
 */
final class FormulaSpelling {
    static final List<String> FACTS = List.of("level", "stacks", "isSelf", "true", "false");

    private static final List<String> CAMEL_CASE =
            List.of("isSelf", "setByCaller", "hasTag", "countEffects", "stacksOf", "passedIn");
    private static final Pattern TOKEN = Pattern.compile("(?<quoted>'[^']*+'|\"[^\"]*+\")"
            + "|(?<space>\\p{javaWhitespace}++)"
            + "|[\\d.][\\w.]*+"
            + "|(?<word>[\\p{L}_][\\p{L}\\p{M}\\p{N}_.]*+)"
            // A function is followed by its bracket, and a side by a quoted tag. Steps may have the names of either.
            + "(?<builtIn>(?=\\p{javaWhitespace}*+(?:\\(|,\\p{javaWhitespace}*+['\"])))?");

    private final Deque<String> names = new ArrayDeque<>();

    /** The declared spelling of the formula's next attribute, step or quoted name, from the left. */
    void add(String name) {
        names.add(name);
    }

    /** The text must be that of the formula whose names were added. */
    String of(String text) {
        Matcher tokens = TOKEN.matcher(text);
        StringBuilder respelled = new StringBuilder();
        while (tokens.find()) {
            tokens.appendReplacement(respelled, Matcher.quoteReplacement(respell(tokens)));
        }
        return tokens.appendTail(respelled).toString();
    }

    private String respell(Matcher token) {
        if (token.group("quoted") != null) {
            String name = names.remove();
            return name.contains("'") ? '"' + name + '"' : "'" + name + "'";
        }
        if (token.group("space") != null) {
            return " ";
        }
        String word = token.group("word");
        if (word == null) {
            return token.group();
        }
        if (token.group("builtIn") == null && FACTS.stream().noneMatch(word::equalsIgnoreCase)) {
            return names.remove();
        }
        return CAMEL_CASE.stream().filter(word::equalsIgnoreCase).findAny().orElse(DeclaredNames.fold(word));
    }
}
