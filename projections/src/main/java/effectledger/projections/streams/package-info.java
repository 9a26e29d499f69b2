/** What the processor and history share as Kafka Streams applications: a store, a commit hook and a life cycle. */
@NullMarked
package effectledger.projections.streams;

import org.jspecify.annotations.NullMarked;
