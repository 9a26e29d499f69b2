package effectledger.archive;

import effectledger.archive.objects.ObjectStore;

/** A real store that tells a test of each call, before and after. The test may count, throw, or let another writer in. */
public final class WatchedStore {
    public interface Watcher {
        void at(String method, String name);
    }

    public volatile Watcher before = (method, name) -> {};
    public volatile Watcher after = (method, name) -> {};
    public final ObjectStore store;

    public WatchedStore(ObjectStore real) {
        store = (ObjectStore) java.lang.reflect.Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {ObjectStore.class}, (proxy, method, arguments) -> {
                    String name = arguments == null ? "" : arguments[0].toString();
                    before.at(method.getName(), name);
                    try {
                        Object result = method.invoke(real, arguments);
                        after.at(method.getName(), name);
                        return result;
                    } catch (java.lang.reflect.InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }
}
