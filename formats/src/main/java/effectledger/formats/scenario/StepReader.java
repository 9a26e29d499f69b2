package effectledger.formats.scenario;

import static effectledger.formats.source.Wording.quote;

import effectledger.formats.source.BadInput;
import effectledger.formats.source.YamlNode;
import effectledger.formats.source.YamlNode.Entry;
import effectledger.formats.source.YamlNode.Mapping;
import effectledger.schemas.Command;
import effectledger.schemas.CueMoment;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one step: a command, or an {@code expect}. */
final class StepReader {
    private static final String EXPECT = "an expect step";
    private static final List<String> EXPECT_KEYS = Stream.concat(
                    Stream.of("type", "t", "actor", "within"),
                    Arrays.stream(Measure.values()).map(Measure::key))
            .toList();
    private static final List<String> MOMENTS =
            Arrays.stream(CueMoment.values()).map(Enum::name).toList();

    private final Vocabulary vocabulary;

    StepReader(Vocabulary vocabulary) {
        this.vocabulary = vocabulary;
    }

    Step step(int number, YamlNode node) {
        Mapping step = ScenarioNodes.map(node, "a step");
        long seq = number + 1L;
        if (ScenarioNodes.text(ScenarioNodes.required(step, "type", "a step"), "\"type\"")
                .equalsIgnoreCase("expect")) {
            ScenarioNodes.allowOnly(step, EXPECT_KEYS, EXPECT);
            return new Step(number, step.place(), StepCommand.advance(step, seq), null, expectations(step));
        }
        YamlNode refused = step.get("refused");
        String reason = refused == null ? null : Vocabulary.refusal(refused);
        Command command = StepCommand.of(step, seq);
        vocabulary.learnFrom(command);
        return new Step(number, step.place(), command, reason, List.of());
    }

    private List<Expectation> expectations(Mapping step) {
        YamlNode distance = step.get("within");
        BigDecimal within = distance == null ? BigDecimal.ZERO : ScenarioNodes.number(distance, "\"within\"");
        if (within.signum() < 0) {
            throw new BadInput(step.place(), "\"within\" is a distance, so it cannot be negative.");
        }
        List<Expectation> expectations = new ArrayList<>();
        for (Measure measure : Measure.values()) {
            YamlNode values = step.get(measure.key());
            if (values == null) {
                continue;
            }
            String actor = measure == Measure.FINDINGS
                    ? null
                    : ScenarioNodes.text(ScenarioNodes.required(step, "actor", EXPECT), "\"actor\"");
            for (Entry entry : ScenarioNodes.map(values, quote(measure.key())).entries()) {
                String subject = vocabulary.resolve(measure, entry);
                if (measure != Measure.CUES) {
                    expectations.add(expectation(measure, actor, subject, null, entry, within));
                    continue;
                }
                Mapping counts = ScenarioNodes.map(entry.value(), "the counts of a cue");
                ScenarioNodes.allowOnly(counts, MOMENTS, "a cue");
                for (Entry count : counts.entries()) {
                    expectations.add(
                            expectation(measure, actor, subject, CueMoment.valueOf(count.key()), count, within));
                }
            }
        }
        if (expectations.isEmpty()) {
            throw new BadInput(
                    step.place(), "this expect step compares nothing. Add a value, or make its type advance.");
        }
        return List.copyOf(expectations);
    }

    private static Expectation expectation(
            Measure measure,
            @Nullable String actor,
            String subject,
            @Nullable CueMoment moment,
            Entry entry,
            BigDecimal within) {
        BigDecimal value = ScenarioNodes.number(entry.value(), quote(entry.key()));
        return new Expectation(entry.place(), measure, actor, subject, moment, value, within);
    }
}
