/** Rules as ordered maps, and their layout as YAML that people read and diff. */
@NullMarked
package effectledger.formats.unreal.yaml;

import org.jspecify.annotations.NullMarked;
