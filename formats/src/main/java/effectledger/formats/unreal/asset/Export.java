package effectledger.formats.unreal.asset;

import org.jspecify.annotations.Nullable;

/**
 * An object that an asset holds.
 *
 * @param type its class
 * @param parent the class that it extends, if it is a class itself
 */
public record Export(
        ObjectPath path, ObjectPath type, @Nullable ObjectPath parent, long offset, long size) {}
