/** Whether a record is intact: its chain, its commands run again, and the copies made from it. */
@NullMarked
package effectledger.replay.verify;

import org.jspecify.annotations.NullMarked;
