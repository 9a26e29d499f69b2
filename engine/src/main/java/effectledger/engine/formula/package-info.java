/** The syntax of formulas: text in, a tree out. Names are left for the caller to resolve. */
@NullMarked
package effectledger.engine.formula;

import org.jspecify.annotations.NullMarked;
