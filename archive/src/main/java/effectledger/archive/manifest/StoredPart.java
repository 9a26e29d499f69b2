package effectledger.archive.manifest;

import effectledger.archive.objects.RecordFile;
import effectledger.engine.Chain;
import effectledger.schemas.Hash;
import effectledger.schemas.ManifestPart;

/**
 * A part of the manifest as the store holds it.
 *
 * @param hash the SHA-256 of its file
 */
public record StoredPart(RecordFile<ManifestPart> file, Hash hash) {
    static StoredPart of(String name, byte[] bytes) {
        return new StoredPart(
                RecordFile.read(name, bytes, new ManifestPart()),
                new Hash(Chain.sha256().digest(bytes)));
    }

    public ManifestPart part() {
        return file.record();
    }

    public Head asHead() {
        return new Head(
                part().getNumber(),
                hash,
                part().getWrittenAt(),
                part().getLedger(),
                part().getFeatureLevel(),
                part().getEventsReached());
    }
}
