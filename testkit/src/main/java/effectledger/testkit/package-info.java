/** Kafka and a schema registry for the other modules' tests. */
@NullMarked
package effectledger.testkit;

import org.jspecify.annotations.NullMarked;
