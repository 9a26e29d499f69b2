package effectledger.replay.parquet;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/**
 * One leaf of the schema, which Parquet stores as a column. Each entry has a definition level, which counts the optional
 * and repeated parts of its path that are there. Under a list, its repetition level says whether it continues a row.
 */
final class Leaf {
    private static final int ZSTD_LEVEL = 1;

    private final List<String> path;
    private final Type type;
    private final int wholeLevel;
    private final boolean repeats;
    private Codes definitions = new Codes();
    private Codes repetitions = new Codes();
    private Values values;
    private long nulls;

    /** @param wholeLevel the definition level of an entry that has a value */
    Leaf(List<String> path, Type type, int wholeLevel) {
        this.path = path;
        this.type = type;
        this.wholeLevel = wholeLevel;
        repeats = path.size() > 1;
        values = noValues(type);
    }

    void add(Object value, boolean continuesRow) {
        addLevels(wholeLevel, continuesRow);
        values.add(value);
    }

    /** A row with no value here, whose path goes only so deep. */
    void addAbsent(int level) {
        addLevels(level, false);
        nulls++;
    }

    long bytes() {
        return (long) definitions.bytes() + repetitions.bytes() + values.bytes();
    }

    /** Adds its pages to a row group that begins at that offset of the file, and starts afresh. */
    ColumnMetaData drainTo(ByteArrayOutputStream group, long groupOffset) throws IOException {
        int start = group.size();
        Optional<Values.Dictionary> dictionary = values.dictionary();
        long plainBytes = 0;
        if (dictionary.isPresent()) {
            PageHeader header = new PageHeader()
                    .setType(PageType.DICTIONARY_PAGE)
                    .setDictionary_page_header(
                            new DictionaryPageHeader(dictionary.get().size(), Encoding.PLAIN));
            plainBytes += writePage(header, dictionary.get().entries(), group);
        }

        long dataOffset = groupOffset + group.size();
        Encoding encoding = dictionary.isPresent() ? Encoding.RLE_DICTIONARY : Encoding.PLAIN;
        PageHeader header = new PageHeader()
                .setType(PageType.DATA_PAGE)
                .setData_page_header(new DataPageHeader(definitions.count(), encoding, Encoding.RLE, Encoding.RLE));
        plainBytes += writePage(header, dataPage(), group);

        Statistics statistics = new Statistics().setNull_count(nulls);
        values.bound(statistics);
        List<Encoding> encodings = List.copyOf(EnumSet.of(Encoding.PLAIN, Encoding.RLE, encoding));
        ColumnMetaData chunk = new ColumnMetaData(
                        type,
                        encodings,
                        path,
                        CompressionCodec.ZSTD,
                        definitions.count(),
                        plainBytes,
                        group.size() - start,
                        dataOffset)
                .setStatistics(statistics);
        if (dictionary.isPresent()) {
            chunk.setDictionary_page_offset(groupOffset + start);
        }
        clear();
        return chunk;
    }

    private void addLevels(int definition, boolean continuesRow) {
        definitions.add(definition);
        if (repeats) {
            repetitions.add(continuesRow ? 1 : 0);
        }
    }

    private Bytes dataPage() {
        Bytes page = new Bytes();
        if (repeats) {
            page.addWithLength(repetitions.encode(1).toArray());
        }
        page.addWithLength(definitions.encode(Codes.bitsFor(wholeLevel)).toArray());
        page.add(values.encoded());
        return page;
    }

    /** Returns what it would take uncompressed, with its header. */
    private static int writePage(PageHeader header, Bytes page, ByteArrayOutputStream group) throws IOException {
        byte[] compressed = Zstd.compress(page.toArray(), ZSTD_LEVEL);
        int start = group.size();
        Util.writePageHeader(
                header.setUncompressed_page_size(page.size()).setCompressed_page_size(compressed.length), group);
        int headerBytes = group.size() - start;
        group.write(compressed);
        return headerBytes + page.size();
    }

    private void clear() {
        definitions = new Codes();
        repetitions = new Codes();
        values = noValues(type);
        nulls = 0;
    }

    private static Values noValues(Type type) {
        return switch (type) {
            case BOOLEAN -> new Values.Flags();
            case INT64 -> new Values.Wholes();
            case FLOAT -> new Values.Floats();
            case DOUBLE -> new Values.Doubles();
            case BYTE_ARRAY -> new Texts();
            case INT32, INT96, FIXED_LEN_BYTE_ARRAY -> throw new IllegalArgumentException("No field is a " + type);
        };
    }
}
