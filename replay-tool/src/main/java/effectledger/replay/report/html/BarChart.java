package effectledger.replay.report.html;

import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.summary;

import j2html.tags.DomContent;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Rows of bars on one scale from zero, with a bar in each row for every series. */
record BarChart<S>(List<S> series, Function<S, String> name) {
    /** How many series the style sheet has colours for. */
    static final int COLOURS = 6;

    private static final int ROWS_SHOWN = 20;

    record Row<S>(String label, PageTable.Amount<S> value) {}

    DomContent of(List<Row<S>> rows, Function<Double, String> format) {
        double longest = rows.stream()
                .flatMap(row -> series.stream().map(row.value()::of))
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .max()
                .orElse(0);
        List<Row<S>> rest = rows.stream().skip(ROWS_SHOWN).toList();
        return each(
                drawn(rows.stream().limit(ROWS_SHOWN).toList(), longest, format),
                rest.isEmpty()
                        ? each()
                        : details(summary(PageNumbers.counted(rest.size(), "more row")), drawn(rest, longest, format)));
    }

    private DomContent drawn(List<Row<S>> rows, double longest, Function<Double, String> format) {
        return div(each(rows, row -> div(
                                strong(PageNames.isolated(row.label())),
                                div(each(
                                        series,
                                        (index, one) -> bar(index, row.value().of(one), longest, format))))
                        .withClass("bars")))
                .withClass("chart");
    }

    /** Each bar is named beside it, so the colours only help. */
    private DomContent bar(int index, @Nullable Double value, double longest, Function<Double, String> format) {
        double fraction = (value == null || longest == 0) ? 0 : value / longest;
        return div(
                span(series.size() == 1 ? "" : PageNames.isolated(name.apply(series.get(index)))),
                PageTable.drawing(List.of(new PageTable.Segment("series-" + index, fraction))),
                span(value == null ? "–" : format.apply(value)));
    }
}
