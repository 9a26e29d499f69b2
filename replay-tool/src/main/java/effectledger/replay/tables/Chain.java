package effectledger.replay.tables;

import effectledger.schemas.Hash;
import java.util.HexFormat;

final class Chain {
    private Chain() {}

    static String hex(Hash hash) {
        return HexFormat.of().formatHex(hash.bytes());
    }
}
