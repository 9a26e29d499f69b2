package effectledger.cli.stack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.Zstd;
import effectledger.teststack.TestStack;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ColumnFamilyDescriptor;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.SstFileReader;
import org.rocksdb.SstFileReaderIterator;

/** All that a ledger holds, unpacked, by where it is. Avro writes text as it stands, so ASCII can be sought in it. */
record Remains(Map<String, StringBuilder> byPlace) {
    private static final String ZSTD_MAGIC = "(\u00b5/\u00fd";

    /** Every record that Kafka will give, be it aborted, superseded or a tombstone. */
    static Remains inTopics(String prefix) {
        Remains remains = new Remains(new TreeMap<>());
        Map<String, Object> config = Map.of(
                "bootstrap.servers",
                TestStack.shared().bootstrapServers(),
                "auto.offset.reset",
                "earliest",
                "fetch.max.wait.ms",
                20);
        try (var consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            List<TopicPartition> partitions = consumer.listTopics().values().stream()
                    .flatMap(List::stream)
                    .filter(partition -> partition.topic().startsWith(prefix))
                    .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                    .toList();
            consumer.assign(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            while (partitions.stream().anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
                consumer.poll(Duration.ofMillis(50)).forEach(record -> {
                    String topic = record.topic().substring(prefix.length());
                    remains.add(topic, record.key());
                    remains.add(topic, record.value());
                    record.headers().forEach(header -> remains.add(topic, header.value()));
                });
            }
        }
        return remains;
    }

    /** Every file below a folder, and its name. Avro containers and RocksDB's tables are unpacked too. */
    static Remains inFiles(Path folder) throws IOException, RocksDBException {
        Remains remains = new Remains(new TreeMap<>());
        List<Path> files = new ArrayList<>();
        try (Stream<Path> all = Files.walk(folder)) {
            all.filter(Files::isRegularFile).forEach(files::add);
        }
        for (Path file : files) {
            String place = folder.relativize(file).toString();
            byte[] bytes = Files.readAllBytes(file);
            remains.add(place, place.getBytes(ISO_8859_1));
            remains.add(place, bytes);
            if (place.endsWith(".sst")) {
                remains.addTable(place, file);
            } else if (new String(bytes, ISO_8859_1).startsWith("Obj\1")) {
                remains.addContainer(place, file);
            }
        }
        return remains;
    }

    /** What each RocksDB store below a folder answers with. Its files may still hold what was deleted. */
    static Remains inStores(Path folder) throws IOException, RocksDBException {
        Remains remains = new Remains(new TreeMap<>());
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path current : all.filter(file -> file.endsWith("CURRENT")).toList()) {
                remains.addStore(requireNonNull(current.getParent()).toString());
            }
        }
        return remains;
    }

    /** The places that hold any of these texts. */
    Set<String> holding(String... texts) {
        Set<String> places = new TreeSet<>();
        byPlace.forEach((place, content) -> {
            if (Stream.of(texts).anyMatch(text -> content.indexOf(text) >= 0)) {
                places.add(place);
            }
        });
        return places;
    }

    private void addContainer(String place, Path file) throws IOException {
        try (var container = new DataFileStream<>(Files.newInputStream(file), new GenericDatumReader<>())) {
            while (container.hasNext()) {
                ByteBuffer block = container.nextBlock();
                byte[] bytes = new byte[block.remaining()];
                block.get(bytes);
                add(place, bytes);
            }
        }
    }

    private void addStore(String path) throws RocksDBException {
        try (Options options = new Options()) {
            List<ColumnFamilyDescriptor> families = RocksDB.listColumnFamilies(options, path).stream()
                    .map(ColumnFamilyDescriptor::new)
                    .toList();
            List<ColumnFamilyHandle> handles = new ArrayList<>();
            try (RocksDB store = RocksDB.openReadOnly(path, families, handles)) {
                for (ColumnFamilyHandle family : handles) {
                    try (family;
                            RocksIterator entries = store.newIterator(family)) {
                        for (entries.seekToFirst(); entries.isValid(); entries.next()) {
                            add(path, entries.key());
                            add(path, entries.value());
                        }
                    }
                }
            }
        }
    }

    private void addTable(String place, Path file) throws RocksDBException {
        RocksDB.loadLibrary();
        try (Options options = new Options();
                ReadOptions reading = new ReadOptions();
                SstFileReader table = new SstFileReader(options)) {
            table.open(file.toString());
            try (SstFileReaderIterator entries = table.newIterator(reading)) {
                for (entries.seekToFirst(); entries.isValid(); entries.next()) {
                    add(place, entries.key());
                    add(place, entries.value());
                }
            }
        }
    }

    private void add(String place, byte @Nullable [] bytes) {
        byPlace.computeIfAbsent(place, unused -> new StringBuilder())
                .append(text(bytes))
                .append('\n');
    }

    /** A key or value. History's blocks and the processor's tail are compressed, which would hide a name. */
    static String text(byte @Nullable [] bytes) {
        String text = bytes == null ? "" : new String(bytes, ISO_8859_1);
        return text.startsWith(ZSTD_MAGIC)
                ? new String(Zstd.decompress(bytes, (int) Zstd.getFrameContentSize(bytes)), ISO_8859_1)
                : text;
    }
}
