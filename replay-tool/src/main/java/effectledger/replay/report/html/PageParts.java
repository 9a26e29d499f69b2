package effectledger.replay.report.html;

import static j2html.TagCreator.details;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.p;
import static j2html.TagCreator.section;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.summary;
import static java.util.stream.Collectors.joining;

import j2html.tags.DomContent;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The small pieces that the sections of a page are made of. */
final class PageParts {
    /** Up to this many folds of one kind start open. */
    static final int FEW = 4;

    private PageParts() {}

    static DomContent fold(String title, String aside, boolean open, DomContent content) {
        return details(summary(strong(title), span(aside)), content)
                .withClass("fold")
                .withCondOpen(open);
    }

    static DomContent titled(String id, String title, DomContent content) {
        return section(h2(title), content).withId(id);
    }

    static DomContent note(String text) {
        return p(text).withClass("note");
    }

    static DomContent cut(int listed, long count) {
        return listed == count
                ? each()
                : note("The first " + listed + " of " + count + ". Report on a narrower window to see others.");
    }

    static String listed(Stream<@Nullable String> items) {
        return items.filter(Objects::nonNull)
                .distinct()
                .map(PageNames::isolated)
                .collect(joining(", "));
    }
}
