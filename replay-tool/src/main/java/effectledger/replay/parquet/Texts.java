package effectledger.replay.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** Texts as places in a dictionary, until so many differ that they are better written out. */
final class Texts implements Values {
    private static final int MOST_ENTRIES = 4096;

    /** Bounds lie in the footer, which every query reads whole. */
    private static final int LONGEST_BOUND_BYTES = 256;

    private final Map<String, Integer> places = new HashMap<>();
    private final List<byte[]> entries = new ArrayList<>();
    private final Codes codes = new Codes();
    private int entryBytes;
    private @Nullable Bytes plain;

    @Override
    public void add(Object value) {
        String text = (String) value;
        if (plain != null) {
            plain.addWithLength(text.getBytes(UTF_8));
            return;
        }
        Integer place = places.get(text);
        codes.add(place != null ? place : enter(text));
        if (entries.size() > MOST_ENTRIES) {
            plain = new Bytes();
            for (int i = 0; i < codes.count(); i++) {
                plain.addWithLength(entries.get(codes.get(i)));
            }
        }
    }

    private int enter(String text) {
        byte[] entry = text.getBytes(UTF_8);
        places.put(text, entries.size());
        entries.add(entry);
        entryBytes += entry.length;
        return entries.size() - 1;
    }

    @Override
    public int bytes() {
        return codes.bytes() + entryBytes + (plain == null ? 0 : plain.size());
    }

    @Override
    public Bytes encoded() {
        if (plain != null) {
            return plain;
        }
        Bytes page = new Bytes();
        if (!entries.isEmpty()) {
            int bits = Codes.bitsFor(entries.size());
            page.add(bits);
            page.add(codes.encode(bits));
        }
        return page;
    }

    @Override
    public Optional<Dictionary> dictionary() {
        if (!usesDictionary()) {
            return Optional.empty();
        }
        Bytes page = new Bytes();
        entries.forEach(page::addWithLength);
        return Optional.of(new Dictionary(entries.size(), page));
    }

    @Override
    public void bound(Statistics statistics) {
        if (usesDictionary()) {
            byte[] least = Collections.min(entries, Arrays::compareUnsigned);
            byte[] greatest = Collections.max(entries, Arrays::compareUnsigned);
            if (Math.max(least.length, greatest.length) <= LONGEST_BOUND_BYTES) {
                statistics.setMin_value(least).setMax_value(greatest);
            }
        }
    }

    private boolean usesDictionary() {
        return plain == null && !entries.isEmpty();
    }
}
