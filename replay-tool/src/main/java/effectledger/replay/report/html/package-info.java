/** A report as one HTML page. */
@NullMarked
package effectledger.replay.report.html;

import org.jspecify.annotations.NullMarked;
