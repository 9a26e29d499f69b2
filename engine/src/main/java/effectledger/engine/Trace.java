package effectledger.engine;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What one calculation read, drew and named, gathered for an observer. */
final class Trace {
    final Set<Hit.Input> inputs = new LinkedHashSet<>();
    final List<Hit.Step> steps = new ArrayList<>();
    final List<Float> draws = new ArrayList<>();

    void drew(float draw) {
        draws.add(draw);
        inputs.add(new Hit.Input(draws.size() == 1 ? "random()" : "random() #" + draws.size(), draw));
    }
}
