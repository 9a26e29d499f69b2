/** An Unreal project's folder: its Blueprint classes, tables, redirectors and config files. */
@NullMarked
package effectledger.formats.unreal.project;

import org.jspecify.annotations.NullMarked;
