package effectledger.formats.unreal.asset;

import java.util.Locale;

/**
 * Names an object in any asset, or in C++.
 *
 * @param packageName such as {@code /Game/Hero/GE_Stun} or {@code /Script/GameplayAbilities}
 * @param outer the object that holds it; empty if that is the package
 */
public record ObjectPath(String packageName, String outer, String name) {
    /** The same for all spellings of the path, since Unreal's names ignore letter case. */
    public String key() {
        return (packageName + "." + outer + ":" + name).toLowerCase(Locale.ROOT);
    }

    public boolean isCpp() {
        return packageName.startsWith("/Script/");
    }

    public boolean isOfAbilitySystem() {
        return packageName.equals("/Script/GameplayAbilities");
    }

    /** The name that the editor shows: a Blueprint's class without its {@code _C}. */
    public String shortName() {
        return isCpp() ? name : withoutClassSuffix(name);
    }

    public static String withoutClassSuffix(String name) {
        return name.endsWith("_C") ? name.substring(0, name.length() - 2) : name;
    }

    @Override
    public String toString() {
        return isCpp() ? name : packageName;
    }
}
