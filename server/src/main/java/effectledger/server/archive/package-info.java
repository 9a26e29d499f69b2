/** The routes with which an operator works the archive. */
@NullMarked
package effectledger.server.archive;

import org.jspecify.annotations.NullMarked;
