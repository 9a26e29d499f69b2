/** What a project's effects, abilities and tables mean as rules, and what of them only game code knows. */
@NullMarked
package effectledger.formats.unreal.importer;

import org.jspecify.annotations.NullMarked;
