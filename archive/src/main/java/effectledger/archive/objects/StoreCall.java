package effectledger.archive.objects;

import java.io.IOException;

/** One access to a store, before its failure is put in the ledger's words. */
interface StoreCall<T> {
    T get() throws IOException;
}
