/** The ledger's place in a Kafka cluster: its settings, its topics, and plain readers and writers of them. */
@NullMarked
package effectledger.projections.kafka;

import org.jspecify.annotations.NullMarked;
