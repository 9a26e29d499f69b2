package effectledger.formats.unreal.asset;

import effectledger.formats.unreal.asset.FormatVersion.Change;

/** The start of an asset: what saved it, and where its three tables lie. */
record AssetHeader(FormatVersion version, Table names, Table exports, Table imports) {
    private static final int MAGIC = 0x9E2A83C1;
    private static final int LFS_POINTER = 0x73726576; // "vers", of "version https://git-lfs..."
    private static final int OLDEST_LEGACY = -6;
    private static final int FIRST_UE5_LEGACY = -8;
    private static final int NEWEST_LEGACY = -9;
    private static final int COOKED_FLAGS = 0x80000000 | 0x200;
    private static final int HASH_BYTES = 20;
    private static final int CUSTOM_VERSION_BYTES = 20;

    record Table(int count, int offset) {
        static Table read(AssetBytes bytes) {
            return new Table(bytes.int32(), bytes.int32());
        }

        /** Moves to the first entry and says how many there are. */
        int open(AssetBytes bytes, int leastEntryBytes) {
            bytes.seek(offset);
            return bytes.checkCount(count, leastEntryBytes);
        }
    }

    static AssetHeader read(AssetBytes bytes) {
        checkMagic(bytes.int32());
        FormatVersion version = version(bytes);
        bytes.skip(version.bytesSince(Change.SAVED_HASH, HASH_BYTES + 4));
        bytes.skip((long) bytes.count(CUSTOM_VERSION_BYTES) * CUSTOM_VERSION_BYTES);
        bytes.skip(version.has(Change.SAVED_HASH) ? 0 : 4); // the header's size
        bytes.string(); // the package's name, which a move leaves stale
        if ((bytes.int32() & COOKED_FLAGS) != 0) {
            throw cooked();
        }
        Table names = Table.read(bytes);
        bytes.skip(version.bytesSince(Change.SOFT_PATHS, 8));
        if (version.has(Change.LOCALIZATION_ID)) {
            bytes.string();
        }
        bytes.skip(8); // the table of texts
        return new AssetHeader(version, names, Table.read(bytes), Table.read(bytes));
    }

    private static void checkMagic(int magic) {
        if (magic == LFS_POINTER) {
            throw new UnreadableAsset("the file is a Git LFS pointer, not the asset. Run git lfs pull");
        }
        if (magic != MAGIC) {
            throw new UnreadableAsset("the file is not an asset as the editor saves it: it is cooked, or another kind");
        }
    }

    private static FormatVersion version(AssetBytes bytes) {
        int legacy = bytes.int32();
        bytes.skip(4);
        FormatVersion version = new FormatVersion(bytes.int32(), legacy <= FIRST_UE5_LEGACY ? bytes.int32() : 0);
        bytes.skip(4); // the licensee's version
        if (legacy < NEWEST_LEGACY || version.isTooNew()) {
            throw new UnreadableAsset("the file was saved by a newer Unreal than 5.7, the newest that can be read");
        }
        if (version.ue4() == 0) {
            throw cooked();
        }
        if (legacy > OLDEST_LEGACY || !version.has(Change.NAME_HASHES)) {
            throw new UnreadableAsset("the file was saved by too old an Unreal. Save it again in the editor");
        }
        return version;
    }

    private static UnreadableAsset cooked() {
        return new UnreadableAsset("the file is cooked. Import the project that the editor opens, not a build");
    }
}
