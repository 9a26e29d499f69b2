/** Holds recorded matches against rules: what differs, who is suspected, and how much the rules cover. */
@NullMarked
package effectledger.replay.audit;

import org.jspecify.annotations.NullMarked;
