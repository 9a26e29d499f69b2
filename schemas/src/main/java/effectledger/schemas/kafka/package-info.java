/** How the records travel on Kafka: topic names, keys, and the serde in Confluent's wire format. */
@NullMarked
package effectledger.schemas.kafka;

import org.jspecify.annotations.NullMarked;
