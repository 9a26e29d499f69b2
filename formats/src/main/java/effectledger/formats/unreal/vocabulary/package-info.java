/** What effects and abilities refer to, under the names that it has in rules: tags, curves and attributes. */
@NullMarked
package effectledger.formats.unreal.vocabulary;

import org.jspecify.annotations.NullMarked;
