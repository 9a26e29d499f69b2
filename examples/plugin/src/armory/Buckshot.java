package armory;

import effectledger.engine.plugin.ExecutionCalculation;
import effectledger.engine.plugin.Inputs;
import effectledger.engine.plugin.Outputs;
import effectledger.engine.plugin.Reading;
import effectledger.schemas.Op;
import effectledger.schemas.Side;
import java.util.List;

/** A shotgun blast: each pellet hits or misses by itself and meets armor by itself. A full hit staggers. */
public final class Buckshot implements ExecutionCalculation {
    private static final int PELLETS = 4;
    private static final Reading POWER = Reading.snapshotOf(Side.source, "Power");
    private static final Reading ARMOR = Reading.current(Side.target, "Armor");

    @Override
    public String name() {
        return "Buckshot";
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public List<Reading> reads() {
        return List.of(POWER, ARMOR);
    }

    @Override
    public void execute(Inputs inputs, Outputs outputs) {
        float accuracy = inputs.setByCaller("Data.Accuracy", 1);
        int hits = 0;
        for (int pellet = 0; pellet < PELLETS; pellet++) {
            if (inputs.random() < accuracy) {
                hits++;
            }
        }
        outputs.step("hits", hits);
        float perPellet = outputs.step("perPellet", Math.max(0, inputs.read(POWER) - inputs.read(ARMOR)));
        outputs.write(Side.target, "Damage", Op.AddBase, hits * perPellet);
        if (hits == PELLETS) {
            outputs.queue(Side.target, "Stagger");
        }
    }
}
