package effectledger.processor;

import effectledger.embedded.EmbeddedKafka;
import effectledger.embedded.Loopback;
import effectledger.plumbing.cluster.Cluster;
import effectledger.teststack.DocumentedAcls;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.requests.ProduceRequest;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.server.policy.CreateTopicPolicy;

/** A broker as a provider runs it: with a policy for new topics, and with ACLs that give the ledger what the manual says. */
final class GuardedCluster implements AutoCloseable {
    /** The topic settings that can be set, by AWS's "Configuration properties for MSK Serverless clusters". */
    static final Predicate<String> SERVERLESS = Set.of(
            "cleanup.policy",
            "compression.type",
            "max.message.bytes",
            "message.timestamp.difference.max.ms",
            "message.timestamp.type",
            "retention.bytes",
            "retention.ms")::contains;

    static final Predicate<String> EXPRESS = setting -> !setting.equals("segment.bytes");

    private static final String PREFIX = "guarded";
    private static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";
    private static volatile Predicate<String> settable;

    /** The provider's own, which no ACL binds. */
    final Admin admin;

    private final EmbeddedKafka kafka;
    private final int ledgerPort = Loopback.freePort();
    private int ledgers;

    GuardedCluster(Path folder) {
        int port = Loopback.freePort();
        String controller = "127.0.0.1:" + Loopback.freePort();
        Map<String, String> broker = new HashMap<>();
        broker.put(
                "listeners",
                "PLAINTEXT://127.0.0.1:%d,SASL_PLAINTEXT://127.0.0.1:%d,CONTROLLER://%s"
                        .formatted(port, ledgerPort, controller));
        broker.put("controller.quorum.voters", "1@" + controller);
        broker.put(
                "listener.security.protocol.map",
                "PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT");
        broker.put("broker.session.timeout.ms", "120000");
        broker.put("sasl.enabled.mechanisms", "PLAIN");
        broker.put("listener.name.sasl_plaintext.plain.sasl.jaas.config", LOGIN + "user_ledger=\"secret\";");
        broker.put("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
        broker.put("super.users", "User:ANONYMOUS");
        broker.put("create.topic.policy.class.name", Policy.class.getName());
        broker.put("message.max.bytes", "500000");
        // Like a broker older than 4.2, it knows no streams groups.
        broker.put("group.coordinator.rebalance.protocols", "classic,consumer");
        broker.put("transaction.partition.verification.enable", "false");
        kafka = EmbeddedKafka.start(folder, port, broker);
        admin = Admin.create(Map.of("bootstrap.servers", kafka.bootstrapServers()));
        // One user plays both parts here. The command line's tests keep them apart.
        DocumentedAcls.needed()
                .filter(row -> Set.of("ledger", "rebuild").contains(row.principal()))
                .flatMap(row -> row.grantedTo("ledger", PREFIX))
                .distinct()
                .forEach(this::add);
    }

    static void letSet(Predicate<String> settings) {
        settable = settings;
    }

    /** A new ledger on it. */
    Rig rig(Path folder) {
        return new Rig(
                folder,
                "topic.prefix",
                PREFIX + ++ledgers + ".",
                "topic.partitions",
                "1",
                "kafka.bootstrap.servers",
                "127.0.0.1:" + ledgerPort,
                "kafka.security.protocol",
                "SASL_PLAINTEXT",
                "kafka.sasl.mechanism",
                "PLAIN",
                "kafka.sasl.jaas.config",
                LOGIN + "username=\"ledger\" password=\"secret\";");
    }

    /** Runs something while the ledger may not do one thing to a topic. */
    void denying(AclOperation operation, String topic, Runnable action) {
        AclBinding denial = new AclBinding(
                new ResourcePattern(ResourceType.TOPIC, topic, PatternType.LITERAL),
                new AccessControlEntry("User:ledger", "*", operation, AclPermissionType.DENY));
        add(denial);
        action.run();
        Cluster.await(admin.deleteAcls(List.of(denial.toFilter())).all());
        Rig.await().until(() -> !has(denial));
    }

    KafkaProducer<byte[], byte[]> transactional(String name) {
        var producer = new KafkaProducer<>(
                Map.<String, Object>of("bootstrap.servers", kafka.bootstrapServers(), "transactional.id", name),
                new ByteArraySerializer(),
                new ByteArraySerializer());
        producer.initTransactions();
        return producer;
    }

    /**
     * Leaves a transaction open on a partition behind its coordinator's back, as a write does that arrives after its
     * transaction has ended. No producer does that on request, so the request is made here.
     *
     * @return the producer's id
     */
    long hang(TopicPartition partition, String transactionalId, long writtenAt) throws IOException {
        transactional(transactionalId).close();
        TransactionDescription producer = Cluster.await(
                admin.describeTransactions(List.of(transactionalId)).description(transactionalId));
        ProduceRequestData late = new ProduceRequestData()
                .setTransactionalId(transactionalId)
                .setAcks((short) -1)
                .setTimeoutMs(60_000);
        late.topicData()
                .add(new ProduceRequestData.TopicProduceData()
                        .setName(partition.topic())
                        .setPartitionData(List.of(new ProduceRequestData.PartitionProduceData()
                                .setIndex(partition.partition())
                                .setRecords(MemoryRecords.withTransactionalRecords(
                                        Compression.NONE,
                                        producer.producerId(),
                                        (short) producer.producerEpoch(),
                                        0,
                                        new SimpleRecord(writtenAt, new byte[1], new byte[1]))))));
        // The last version in which a write does not itself add its partition to the transaction.
        short version = 11;
        byte[] request = Utils.toArray(new ProduceRequest(late, version)
                .serializeWithHeader(new RequestHeader(ApiKeys.PRODUCE, version, "late", 1)));
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), kafka.port())) {
            DataOutputStream out = new DataOutputStream(socket.getOutputStream());
            out.writeInt(request.length);
            out.write(request);
            new DataInputStream(socket.getInputStream()).readInt();
        }
        return producer.producerId();
    }

    private void add(AclBinding acl) {
        Cluster.await(admin.createAcls(List.of(acl)).all());
        Rig.await().until(() -> has(acl));
    }

    private boolean has(AclBinding acl) {
        return !Cluster.await(admin.describeAcls(acl.toFilter()).values()).isEmpty();
    }

    @Override
    public void close() {
        admin.close();
        kafka.close();
    }

    public static final class Policy implements CreateTopicPolicy {
        @Override
        public void validate(RequestMetadata request) {
            if (!request.topic().startsWith("__")
                    && !request.configs().keySet().stream().allMatch(settable)) {
                throw new PolicyViolationException("The request is against the provider's policy.");
            }
        }

        @Override
        public void configure(Map<String, ?> settings) {}

        @Override
        public void close() {}
    }
}
