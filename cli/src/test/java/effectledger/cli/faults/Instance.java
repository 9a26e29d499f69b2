package effectledger.cli.faults;

import effectledger.cli.Ledger;

/** The {@code ledger} command, in a process that never outlives its test. */
public final class Instance {
    private Instance() {}

    public static void main(String[] arguments) {
        Thread watch = new Thread(Node::endWithTheTest);
        watch.setDaemon(true);
        watch.start();
        Ledger.main(arguments);
    }
}
