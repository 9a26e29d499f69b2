/** What the ledger says about events wherever they are kept: sums, notices, whose an actor is, and whom to suspect. Not part of the API. */
@NullMarked
package effectledger.engine.summary;

import org.jspecify.annotations.NullMarked;
