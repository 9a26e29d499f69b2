/** A fight, wherever it is kept. Each package below puts one question to it. */
@NullMarked
package effectledger.replay;

import org.jspecify.annotations.NullMarked;
