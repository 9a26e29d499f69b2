package effectledger.engine.plugin;

/** A whole execution in Java, named by {@code executions: {X: {calculation: Name}}}. */
public interface ExecutionCalculation extends Calculation {
    /** Works the execution out. Nothing is written until it returns, so every read sees the state before it. */
    void execute(Inputs inputs, Outputs outputs);
}
