package effectledger.replay.report;

import effectledger.engine.Conventions;
import effectledger.schemas.AttributeRule;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Authority;
import effectledger.schemas.Driver;
import effectledger.schemas.Rules;
import effectledger.schemas.Terms;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Sees the dead come back: an attribute whose loss is death rises from 0. It goes by values and not by signals, since a
 * checkpoint has only those. Where the game signals deaths, 0 need not mean dead, and it sees none.
 */
final class Revivals {
    private record Loss(String actor, String attribute) {}

    private final Set<Loss> losses = new HashSet<>();
    private List<String> vital = List.of();

    void begin(Terms terms, Rules rules) {
        List<String> health = terms.getHealth();
        if (terms.getAuthority() != Authority.game) {
            vital = rules.getAttributes().stream()
                    .filter(attribute -> Conventions.DEATH_SIGNAL.equalsIgnoreCase(attribute.getSignalAtMin()))
                    .map(AttributeRule::getName)
                    .toList();
        } else if (terms.getDeaths() == Driver.ledger && health != null && !health.isEmpty()) {
            vital = List.of(health.get(health.size() - 1));
        }
    }

    /** Takes in an actor's new values, and tells whether they bring it back. */
    boolean follow(String actor, List<AttributeValue> values) {
        boolean revived = false;
        for (AttributeValue value : values) {
            for (String attribute : vital) {
                if (!attribute.equalsIgnoreCase(value.getAttribute())) {
                    continue;
                }
                if (value.getCurrent() <= 0) {
                    losses.add(new Loss(actor, attribute));
                } else {
                    revived |= losses.remove(new Loss(actor, attribute));
                }
            }
        }
        return revived;
    }

    void forget(String actor) {
        vital.forEach(attribute -> losses.remove(new Loss(actor, attribute)));
    }
}
