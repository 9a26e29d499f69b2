package effectledger.archive.manifest;

import effectledger.engine.Chain;
import effectledger.schemas.Hash;

/**
 * The newest part of a manifest. Its hash vouches for every part up to it.
 *
 * @param number 0 if the manifest is empty
 * @param hash the SHA-256 of the part's file
 * @param writtenAt in milliseconds since 1970 UTC
 * @param ledger the ledger that wrote it; empty if none has said
 * @param eventsReached the sum of the offsets that its events had reached with what is archived
 */
public record Head(long number, Hash hash, long writtenAt, String ledger, int featureLevel, long eventsReached) {
    public static final Head EMPTY = new Head(0, Chain.ORIGIN, 0, "", 0, 0);
}
