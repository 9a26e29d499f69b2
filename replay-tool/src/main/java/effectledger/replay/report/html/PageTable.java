package effectledger.replay.report.html;

import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.table;
import static j2html.TagCreator.tag;
import static j2html.TagCreator.tbody;
import static j2html.TagCreator.td;
import static j2html.TagCreator.th;
import static j2html.TagCreator.thead;
import static j2html.TagCreator.tr;

import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table on the page, described column by column. A long one shows its first rows and folds the rest away. */
final class PageTable<R> {
    private static final int ROWS_SHOWN = 12;

    interface Text<R> {
        @Nullable
        String of(R row);
    }

    interface Amount<R> {
        /** Null if it is unknown. */
        @Nullable
        Double of(R row);
    }

    /** A piece of a bar: the style sheet's name for its colour, and its part of the full width. */
    record Segment(String colour, double fraction) {}

    private record Column<R>(String heading, String style, Function<R, DomContent> cell) {}

    private final List<Column<R>> columns = new ArrayList<>();
    private Function<R, List<R>> partsOf = row -> List.of();

    /** Text as a user gave it. */
    PageTable<R> text(String heading, Text<R> text) {
        return label(heading, row -> PageNames.isolated(Objects.toString(text.of(row), "")));
    }

    /** Text whose parts {@link PageNames} has already made safe. */
    PageTable<R> label(String heading, Text<R> text) {
        return add(heading, "text", text);
    }

    PageTable<R> figure(String heading, Text<R> text) {
        return add(heading, "figure", text);
    }

    /** Zeros are left blank, so that the eye finds the rest. */
    PageTable<R> amount(String heading, Amount<R> amount) {
        return figure(heading, row -> {
            Double value = amount.of(row);
            return value != null && value == 0 ? null : PageNumbers.amount(value);
        });
    }

    /** Rows that are part of another, and stand indented under it. */
    PageTable<R> parts(Function<R, List<R>> partsOf) {
        this.partsOf = partsOf;
        return this;
    }

    PageTable<R> bar(Function<R, List<Segment>> segments) {
        columns.add(
                new Column<>("", "bar", row -> td(drawing(segments.apply(row))).withClass("bar")));
        return this;
    }

    DomContent of(List<R> rows) {
        // Folding away only a row or two would save nothing.
        if (rows.size() <= ROWS_SHOWN + 3) {
            return whole(rows);
        }
        List<R> rest = rows.subList(ROWS_SHOWN, rows.size());
        return each(
                whole(rows.subList(0, ROWS_SHOWN)),
                details(summary(PageNumbers.counted(rest.size(), "more row")), whole(rest)));
    }

    private PageTable<R> add(String heading, String style, Text<R> text) {
        columns.add(new Column<>(
                heading, style, row -> td(Objects.toString(text.of(row), "")).withClass(style)));
        return this;
    }

    /** With no row folded away. */
    DomContent whole(List<R> rows) {
        return div(table(
                        thead(tr(each(columns, column -> th(column.heading).withClass(column.style)))),
                        tbody(each(
                                rows,
                                row -> each(row(row, false), each(partsOf.apply(row), part -> row(part, true)))))))
                .withClass("scroll");
    }

    private DomContent row(R row, boolean isPart) {
        return tr(each(columns, column -> column.cell.apply(row))).withCondClass(isPart, "part");
    }

    /** Bars are SVG because its sizes are attributes: the page's policy allows no inline style. */
    static DomContent drawing(List<Segment> segments) {
        ContainerTag<?> svg = tag("svg").attr("aria-hidden", "true");
        double start = 0;
        for (Segment segment : segments) {
            if (segment.fraction > 0) {
                svg.with(tag("rect")
                        .attr("class", segment.colour)
                        .attr("x", length(start))
                        .attr("width", length(segment.fraction))
                        .attr("height", "100%"));
                start += segment.fraction;
            }
        }
        return svg;
    }

    private static String length(double fraction) {
        return String.format(Locale.ROOT, "%.2f%%", 100 * fraction);
    }
}
