/** Erases a player: from the archive, and so from history, and from the projections that no entry of the manifest reaches. */
@NullMarked
package effectledger.archive.erasure;

import org.jspecify.annotations.NullMarked;
