/** Commands that are not decided yet: in a batch, behind a gap, before their match's start, or while the task is out of time. */
@NullMarked
package effectledger.processor.waiting;

import org.jspecify.annotations.NullMarked;
