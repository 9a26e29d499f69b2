/** Keeps Kafka to the recent matches: trims what is archived, and has the brokers let go of it. */
@NullMarked
package effectledger.archive.trimming;

import org.jspecify.annotations.NullMarked;
