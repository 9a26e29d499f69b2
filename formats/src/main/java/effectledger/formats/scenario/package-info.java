/** Scenario files, which test rules with no server. */
@NullMarked
package effectledger.formats.scenario;

import org.jspecify.annotations.NullMarked;
