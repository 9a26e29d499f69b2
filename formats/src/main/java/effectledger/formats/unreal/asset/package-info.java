/** The bytes of an uncooked {@code .uasset} file: its tables and its objects' properties. No count or length is trusted. */
@NullMarked
package effectledger.formats.unreal.asset;

import org.jspecify.annotations.NullMarked;
