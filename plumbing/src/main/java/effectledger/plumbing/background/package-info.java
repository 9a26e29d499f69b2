/** Work on threads of its own, which never keep the process alive. */
@NullMarked
package effectledger.plumbing.background;

import org.jspecify.annotations.NullMarked;
