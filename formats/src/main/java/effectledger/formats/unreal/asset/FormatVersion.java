package effectledger.formats.unreal.asset;

/**
 * The two numbers that switch an asset's layout.
 *
 * @param ue5 0 in a file that Unreal 4 saved
 */
record FormatVersion(int ue4, int ue5) {
    /** What a version added to the format. Those of Unreal 5 count from 1000. */
    enum Change {
        NAME_HASHES(504),
        PRELOAD_COUNTS(507),
        EXPORT_TEMPLATE(508),
        SET_AND_MAP_TYPES(509),
        WIDE_EXPORT_SIZES(511),
        LOCALIZATION_ID(516),
        /** It came with 4.22, so only some files of the version before have it. */
        CURVE_TABLE_MODE(518),
        IMPORT_PACKAGE(520),
        OPTIONAL_RESOURCES(1003),
        NO_EXPORT_GUID(1005),
        INHERITED_FLAG(1006),
        SOFT_PATHS(1008),
        SCRIPT_OFFSETS(1010),
        CONTROL_BYTE(1011),
        TYPE_TREES(1012),
        SAVED_HASH(1016);

        private final int version;

        Change(int version) {
            this.version = version;
        }
    }

    private static final int NEWEST_UE4 = 522;
    private static final int FIRST_UE5 = 1000;
    private static final int NEWEST_UE5 = 1018;

    boolean has(Change change) {
        return (change.version < FIRST_UE5 ? ue4 : ue5) >= change.version;
    }

    /** The size of a field that came with a change. */
    int bytesSince(Change change, int bytes) {
        return has(change) ? bytes : 0;
    }

    boolean isTooNew() {
        return ue4 > NEWEST_UE4 || ue5 > NEWEST_UE5;
    }
}
