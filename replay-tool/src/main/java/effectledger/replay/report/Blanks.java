package effectledger.replay.report;

import effectledger.replay.measure.Impact;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Authority;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.Flow;
import effectledger.schemas.Rules;
import effectledger.schemas.Terms;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells which figures a match leaves unknown. The ledger knows all of a hit that it decides; a game tells what it likes. */
public final class Blanks {
    private @Nullable Terms recordedUnder;
    private @Nullable Command command;

    void begin(Terms terms) {
        recordedUnder = terms.getAuthority() == Authority.game ? terms : null;
    }

    public void follow(Event event) {
        if (event.getTerms() != null) {
            begin(event.getTerms());
        }
        if (event.getCommand() != null) {
            command = event.getCommand();
        }
    }

    /** Of a hit of the event last followed, among the figures that a report shows for its kind. */
    List<Figure> of(Impact impact) {
        if (recordedUnder == null) {
            return List.of();
        }
        return (impact.isDamage() ? Stream.of(Figure.absorbed, Figure.overkill) : Stream.of(Figure.overheal))
                .filter(figure -> !knows(figure, impact))
                .toList();
    }

    /** Whether the match gives that figure for a hit of the event last followed. */
    public boolean knows(Figure figure, Impact impact) {
        if (recordedUnder == null) {
            return true;
        }
        return switch (figure) {
            case absorbed -> impact.absorbed() != 0 || said(impact, Command::getAbsorbed);
            case overkill -> !impact.isDamage() || impact.statesExcess() || said(impact, Command::getDamage);
            case overheal -> impact.isDamage() || impact.statesExcess() || said(impact, Command::getHealing);
            default -> true;
        };
    }

    /** What a command says of a hit is about its target, not about whoever else it changed. */
    private boolean said(Impact impact, Function<Command, @Nullable Float> field) {
        return command != null
                && Objects.equals(command.getTarget(), impact.event().getActor())
                && field.apply(command) != null;
    }

    /** Whether these values of an actor show that the game reports health. */
    public boolean showHealth(List<AttributeValue> values) {
        List<String> health = recordedUnder == null ? null : recordedUnder.getHealth();
        return health != null
                && values.stream().anyMatch(value -> health.stream().anyMatch(value.getAttribute()::equalsIgnoreCase));
    }

    /** Whether a hit would have shown as one. If not, having none says nothing. */
    public boolean wouldShow(Flow flow, Rules rules, boolean healthShown) {
        return recordedUnder != null
                ? healthShown
                : rules.getAttributes().stream()
                        .anyMatch(rule -> !(flow == Flow.drains ? rule.getDrains() : rule.getFills()).isEmpty());
    }
}
