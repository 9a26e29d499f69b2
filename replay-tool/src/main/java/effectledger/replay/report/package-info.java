/** What happened in a window of a fight: damage, healing, uptime, deaths, findings and credit for buffs. */
@NullMarked
package effectledger.replay.report;

import org.jspecify.annotations.NullMarked;
