/** A real Kafka broker and a schema registry inside this process, on loopback. */
@NullMarked
package effectledger.embedded;

import org.jspecify.annotations.NullMarked;
