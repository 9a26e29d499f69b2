/** The exactly-once topology from commands to events and their projections, its store, and the store's rebuild. */
@NullMarked
package effectledger.processor;

import org.jspecify.annotations.NullMarked;
