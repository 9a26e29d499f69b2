/**
 * Lets the deciding code work on a recorded match. The few actors that a command touches are put in the terms of the
 * rules, in a scratch match of their own, and the command is tried there. Nothing here judges, or changes the record.
 */
@NullMarked
package effectledger.engine.rehearsal;

import org.jspecify.annotations.NullMarked;
