package effectledger.replay.report.html;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.span;
import static j2html.TagCreator.tag;

import effectledger.engine.Conventions;
import effectledger.replay.Fight;
import effectledger.replay.measure.Impact;
import effectledger.replay.report.Report;
import effectledger.schemas.Event;
import j2html.tags.DomContent;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A chart of a fight over time: damage above the line, healing below it, and a mark at each death but a pet's. */
final class PagePace {
    private static final int MOST_COLUMNS = 120;
    private static final long SECOND_MICROS = 1_000_000;
    private static final double HEIGHT = 100;

    private final Report report;
    private final long stepMicros;
    private final double[] damage;
    private final double[] healing;
    private final int[] deaths;
    /** In a raid they die by the hundred, and would hide the deaths that decide it. */
    private final Set<String> pets;

    private PagePace(Report report) {
        this.report = report;
        long lengthMicros = report.toMicros() - report.fromMicros();
        stepMicros = (lengthMicros / SECOND_MICROS / MOST_COLUMNS + 1) * SECOND_MICROS;
        damage = new double[(int) (lengthMicros / stepMicros) + 1];
        healing = new double[damage.length];
        deaths = new int[damage.length];
        pets = report.actors().stream()
                .filter(actor -> actor.owner() != null)
                .map(Report.Participant::actor)
                .collect(Collectors.toSet());
    }

    /** Nothing, if the report's window has no hit. */
    static DomContent section(Report report, Fight fight) {
        PagePace pace = new PagePace(report);
        try (Stream<Event> events = fight.events(1)) {
            events.dropWhile(event -> event.getTMicros() < report.fromMicros())
                    .takeWhile(event -> event.getTMicros() <= report.toMicros())
                    .forEachOrdered(pace::follow);
        }
        return pace.section();
    }

    private void follow(Event event) {
        int column = (int) ((event.getTMicros() - report.fromMicros()) / stepMicros);
        Impact.forEachOf(event, impact -> (impact.isDamage() ? damage : healing)[column] += impact.amount());
        deaths[column] += Conventions.isDeath(event) && !pets.contains(event.getActor()) ? 1 : 0;
    }

    private DomContent section() {
        double mostDamage = Arrays.stream(damage).max().orElse(0);
        double mostHealing = Arrays.stream(healing).max().orElse(0);
        if (mostDamage + mostHealing == 0) {
            return each();
        }
        double scale = HEIGHT / (mostDamage + mostHealing);
        DomContent drawing = tag("svg")
                .attr("class", "pace")
                .attr("role", "img")
                .attr("aria-label", "Damage and healing over time")
                .attr("viewBox", "0 -8 " + damage.length + " 108")
                .attr("preserveAspectRatio", "none")
                .with(IntStream.range(0, damage.length).mapToObj(at -> column(at, mostDamage * scale, scale)));
        return PageParts.titled(
                "pace",
                "Over time",
                each(
                        div(
                                        span("damage").withClass("damage"),
                                        span("healing").withClass("healing"),
                                        span(pets.isEmpty() ? "death" : "death, pets aside")
                                                .withClass("active"))
                                .withClass("legend"),
                        drawing,
                        div(span(startOf(0)), span(startOf(damage.length))).withClass("axis"),
                        PageParts.note(
                                "Each column is %s. The highest have %s damage and %s healing, with overkill and overheal."
                                        .formatted(
                                                PageNumbers.seconds(stepMicros),
                                                PageNumbers.amount(mostDamage),
                                                PageNumbers.amount(mostHealing)))));
    }

    private DomContent column(int at, double line, double scale) {
        String told = "From %s: %s damage, %s healing, %s"
                .formatted(
                        startOf(at),
                        PageNumbers.amount(damage[at]),
                        PageNumbers.amount(healing[at]),
                        PageNumbers.counted(deaths[at], "death"));
        return tag("g").with(
                        tag("title").withText(told),
                        box("damage", at, line - damage[at] * scale, damage[at] * scale),
                        box("healing", at, line, healing[at] * scale),
                        box("active", at, -8, deaths[at] > 0 ? 4 : 0));
    }

    private String startOf(int column) {
        return PageNumbers.seconds(report.fromMicros() + column * stepMicros);
    }

    private static DomContent box(String colour, int at, double top, double height) {
        return height == 0
                ? each()
                : tag("rect")
                        .attr("class", colour)
                        .attr("x", at)
                        .attr("width", "0.85")
                        .attr("y", String.format(Locale.ROOT, "%.2f", top))
                        .attr("height", String.format(Locale.ROOT, "%.2f", height));
    }
}
