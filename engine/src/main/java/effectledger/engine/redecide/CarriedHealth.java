package effectledger.engine.redecide;

import static effectledger.engine.rules.Arithmetic.held;
import static java.util.Objects.requireNonNull;

import effectledger.engine.rehearsal.Closeness;
import effectledger.engine.rehearsal.Range;
import effectledger.engine.state.FoldedActor;
import effectledger.schemas.ActorState;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Hits, heals, deaths and respawns where the rules do not follow them, by the match's {@code health} attributes. */
final class CarriedHealth {
    /**
     * What a command did to an actor beyond the changes of its values.
     *
     * @param executes whether it is an instant effect or a tick
     * @param damage all that got past its shields, overkill included; null if the game did not say
     * @param healing the same, with overheal
     * @param more how much more gets past them in the changed course
     */
    record Hit(
            boolean executes,
            @Nullable Float damage,
            @Nullable Float healing,
            float more) {
        static final Hit NONE = new Hit(false, null, null, 0);
    }

    private final List<String> names;
    private final Map<String, Map<String, Float>> highestByActor = new HashMap<>();

    CarriedHealth(Terms terms) {
        names = requireNonNull(terms.getHealth());
    }

    boolean includes(String attribute) {
        return names.stream().anyMatch(attribute::equalsIgnoreCase);
    }

    /** Notes an actor's health in the record. */
    void follow(String id, @Nullable FoldedActor actor) {
        if (actor == null) {
            highestByActor.remove(id);
            return;
        }
        Map<String, Float> highest =
                highestByActor.computeIfAbsent(id, absent -> new TreeMap<>(String.CASE_INSENSITIVE_ORDER));
        names.forEach(name -> highest.merge(name, actor.base(name), Math::max));
    }

    /** With no maximum in the rules, health rises no further than it ever was in the game. */
    double ceiling(Passage game, String attribute, Range bounds) {
        Float highest = highestByActor.getOrDefault(game.was().id, Map.of()).get(attribute);
        return highest == null || bounds.most() < Float.MAX_VALUE ? bounds.most() : highest;
    }

    boolean isDead(ActorState actor) {
        String last = names.isEmpty() ? null : names.get(names.size() - 1);
        return actor.getAttributes().stream()
                .anyMatch(value -> value.getAttribute().equalsIgnoreCase(last) && value.getCurrent() <= 0);
    }

    /**
     * Corrects the Bases that were worked out one by one.
     *
     * @param hit null if the rules followed it
     */
    void carry(Passage game, Passage changed, @Nullable Hit hit, Map<String, Float> bases) {
        List<Layer> layers = layers(game, changed, bases);
        if (hit != null && isDead(game.was().state) && !isDead(game.now())) {
            respawn(game, changed, bases);
        } else if (isDead(changed.was().state) && !isDead(game.was().state)) {
            // The game heals an actor who lives there. One who died here stays dead until it respawns them.
            layers.forEach(layer -> bases.computeIfPresent(layer.name(), (name, base) -> Math.min(base, layer.is())));
        } else if (hit != null
                && hit.executes()
                && (hit.more() != 0 || layers.stream().anyMatch(layer -> layer.is() != layer.was()))) {
            double fall = layers.stream().mapToDouble(Layer::fall).sum();
            if (fall > 0 || (fall == 0 && hit.damage() != null)) {
                drain(layers, (hit.damage() == null ? fall : hit.damage()) + hit.more(), bases);
            } else if (hit.healing() != null && !layers.isEmpty()) {
                overheal(changed, layers.get(layers.size() - 1), hit.healing() + fall, bases);
            }
        }
    }

    /** One health attribute's Base: before and after in the game, and before in the changed course. */
    private record Layer(String name, float was, float told, float is) {
        double fall() {
            return (double) was - told;
        }
    }

    private List<Layer> layers(Passage game, Passage changed, Map<String, Float> bases) {
        List<Layer> layers = new ArrayList<>();
        for (String name : names) {
            AttributeValue was = game.before(name);
            AttributeValue told = game.after(name);
            AttributeValue is = changed.before(name);
            if (was != null && told != null && is != null && bases.containsKey(told.getAttribute())) {
                layers.add(new Layer(told.getAttribute(), was.getBase(), told.getBase(), is.getBase()));
            }
        }
        return layers;
    }

    /** Outermost first, but past those that the game's hit went past. */
    private static void drain(List<Layer> layers, double amount, Map<String, Float> bases) {
        if (amount > 0 && layers.stream().allMatch(layer -> layer.fall() == 0 && layer.was() > 0)) {
            // It did no harm to an actor who had health to lose, so something in the game stopped it.
            layers.forEach(layer -> bases.put(layer.name(), layer.is()));
            return;
        }
        double left = Math.max(0, amount);
        for (int position = 0; position < layers.size(); position++) {
            Layer layer = layers.get(position);
            boolean passed = layer.told() > 0
                    && layers.subList(position + 1, layers.size()).stream().anyMatch(inner -> inner.fall() > 0);
            double room = layer.told() < 0 ? left : Math.max(0, layer.is());
            double taken = Math.min(left, passed ? Math.min(room, Math.max(0, layer.fall())) : room);
            bases.put(layer.name(), held((float) (layer.is() - taken)));
            left -= taken;
        }
    }

    private void overheal(Passage changed, Layer last, double excess, Map<String, Float> bases) {
        Range bounds = changed.bounds(last.name());
        double most = bounds.most() < Float.MAX_VALUE ? bounds.most() : last.told();
        if (excess > 0 && !Closeness.agree(excess, 0, last.told())) {
            bases.computeIfPresent(last.name(), (name, base) -> (float) Math.max(base, Math.min(most, base + excess)));
        }
    }

    /** A new life begins with the game's values. One that is full there is full here. */
    private void respawn(Passage game, Passage changed, Map<String, Float> bases) {
        bases.replaceAll((name, base) -> {
            AttributeValue was = game.before(name);
            float told = requireNonNull(game.after(name)).getBase();
            if (was != null && was.getBase() == told && !includes(name)) {
                return base;
            }
            double most = changed.bounds(name).most();
            boolean full = Closeness.agree(told, game.bounds(name).most())
                    && game.bounds(name).most() < Float.MAX_VALUE;
            return full && most < Float.MAX_VALUE && !Closeness.agree(told, most) ? (float) most : told;
        });
    }
}
