/** What the routes read from and write to, and the form of it that needs only fight files. */
@NullMarked
package effectledger.server.archive;

import org.jspecify.annotations.NullMarked;
