/** Takes one player out of one fight, and changes no hash. */
@NullMarked
package effectledger.replay.redaction;

import org.jspecify.annotations.NullMarked;
