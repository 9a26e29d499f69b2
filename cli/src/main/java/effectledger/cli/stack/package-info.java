/** Starts and stops the services in one process: all of them for {@code up}, some for {@code serve}. */
@NullMarked
package effectledger.cli.stack;

import org.jspecify.annotations.NullMarked;
