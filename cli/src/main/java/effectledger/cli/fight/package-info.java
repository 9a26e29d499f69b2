/** What a FIGHT argument names: a fight file, or a match on a server. */
@NullMarked
package effectledger.cli.fight;

import org.jspecify.annotations.NullMarked;
