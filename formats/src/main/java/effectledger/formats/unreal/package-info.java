/** Reads what the Unreal editor exports: attribute tables, curve tables and lists of gameplay tags.
 * Its subpackages read a project's own files.
 */
@NullMarked
package effectledger.formats.unreal;

import org.jspecify.annotations.NullMarked;
