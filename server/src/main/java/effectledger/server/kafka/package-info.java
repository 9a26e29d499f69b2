/** The archive and the intake of a ledger that runs on Kafka. */
@NullMarked
package effectledger.server.kafka;

import org.jspecify.annotations.NullMarked;
