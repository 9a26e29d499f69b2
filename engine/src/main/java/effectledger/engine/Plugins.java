package effectledger.engine;

import effectledger.engine.plugin.Calculation;
import effectledger.engine.plugin.ExecutionCalculation;
import effectledger.engine.plugin.MagnitudeCalculation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** The plug-ins that rules may name. */
public final class Plugins {
    private final List<Calculation> calculations;

    private Plugins(List<? extends Calculation> calculations) {
        this.calculations = List.copyOf(calculations);
    }

    /** No plug-ins. */
    public static Plugins none() {
        return of(List.of());
    }

    /** Exactly these. Of two with one name and kind, the first counts. */
    public static Plugins of(List<? extends Calculation> calculations) {
        return new Plugins(calculations);
    }

    /** Those that the class path offers to {@link ServiceLoader}. */
    public static Plugins discover() {
        List<Calculation> found = new ArrayList<>();
        ServiceLoader.load(MagnitudeCalculation.class).forEach(found::add);
        ServiceLoader.load(ExecutionCalculation.class).forEach(found::add);
        return of(found);
    }

    /** The plug-in of that kind and name, in any letter case. */
    public <T extends Calculation> Optional<T> find(Class<T> kind, String name) {
        return all(kind).stream()
                .filter(calculation -> calculation.name().equalsIgnoreCase(name))
                .findFirst();
    }

    /** Every plug-in of that kind. */
    public <T extends Calculation> List<T> all(Class<T> kind) {
        return calculations.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}
