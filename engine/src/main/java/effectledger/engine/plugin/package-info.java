/** What a studio implements when a formula cannot say how a number is found. */
@NullMarked
package effectledger.engine.plugin;

import org.jspecify.annotations.NullMarked;
