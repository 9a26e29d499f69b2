package effectledger.engine.decide;

import static java.util.Objects.requireNonNullElse;

import effectledger.engine.Semantics;
import effectledger.engine.encoding.Micros;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.schemas.Authority;
import effectledger.schemas.Command;
import effectledger.schemas.Driver;
import effectledger.schemas.Terms;
import java.util.List;

/** What a match runs under, from its start and its rules. */
final class MatchTerms {
    private static final double DEFAULT_TOLERANCE_SECONDS = 0.1;
    private static final List<String> DEFAULT_HEALTH = List.of("Health");

    private MatchTerms() {}

    static Terms of(Command start, CompiledRulebook book, Semantics semantics) {
        boolean recorded = start.getAuthority() == Authority.game;
        Driver driver = recorded ? Driver.reported : Driver.ledger;
        return new Terms(
                book.hash(),
                book.model().getName(),
                book.model().getVersion(),
                semantics.number(),
                book.plugins(),
                requireNonNullElse(start.getSeed(), 0L),
                requireNonNullElse(start.getTimers(), driver),
                requireNonNullElse(start.getFollowUps(), driver),
                Micros.of(requireNonNullElse(start.getTolerance(), DEFAULT_TOLERANCE_SECONDS)),
                recorded ? Authority.game : null,
                recorded ? requireNonNullElse(start.getHealth(), DEFAULT_HEALTH) : null,
                recorded ? requireNonNullElse(start.getDeaths(), Driver.ledger) : null);
    }
}
