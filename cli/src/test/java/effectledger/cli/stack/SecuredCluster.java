package effectledger.cli.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.BasicAuthenticator;
import com.sun.net.httpserver.HttpServer;
import effectledger.embedded.EmbeddedKafka;
import effectledger.embedded.EmbeddedRegistry;
import effectledger.embedded.Loopback;
import effectledger.plumbing.cluster.Cluster;
import effectledger.schemas.kafka.Topics;
import effectledger.teststack.DocumentedAcls;
import effectledger.teststack.RegistryListener;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;

/** A broker that takes only SASL over TLS and allows only what the manual says, and a registry behind basic authentication. */
final class SecuredCluster implements AutoCloseable {
    static final String KAFKA_PASSWORD = "kafka-pass-4711";
    static final String STORE_PASSWORD = "store-pass-4711";
    static final String REGISTRY_PASSWORD = "registry-pass-4711";

    /** The user whom no ACL binds. */
    static final String OPERATOR = "operator";

    private static final String LOGIN =
            "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"%s\" password=\"%s\"";

    private final Path folder;
    private final Path keystore;
    private final int port = Loopback.freePort();
    private final EmbeddedRegistry registry;
    private final HttpServer registryServer;
    private EmbeddedKafka kafka;

    SecuredCluster(Path folder) throws IOException, InterruptedException {
        this.folder = folder;
        keystore = folder.resolve("broker.p12");
        makeCertificate();
        registry = EmbeddedRegistry.open(folder.resolve("registry"));
        registryServer = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        registryServer
                .createContext("/", exchange -> RegistryListener.serve(registry, exchange))
                .setAuthenticator(new BasicAuthenticator("registry") {
                    @Override
                    public boolean checkCredentials(String user, String password) {
                        return user.equals("ledger") && password.equals(REGISTRY_PASSWORD);
                    }
                });
        registryServer.start();
        startBroker();
        grant(DocumentedAcls.needed());
    }

    void grant(Stream<DocumentedAcls.Row> rows) {
        List<AclBinding> acls = rows.flatMap(row -> row.grantedTo(row.principal(), Topics.DEFAULT.prefix()))
                .toList();
        assertThat(acls).isNotEmpty();
        try (Admin admin = Admin.create(client(OPERATOR))) {
            Cluster.await(admin.createAcls(acls).all());
            Duels.eventually().until(() -> Cluster.await(
                            admin.describeAcls(AclBindingFilter.ANY).values())
                    .containsAll(acls));
        }
    }

    /** The settings of a Kafka client, and of its serde. */
    Map<String, Object> client(String user) {
        Map<String, Object> config = new HashMap<>();
        settings(user, KAFKA_PASSWORD)
                .lines()
                .map(line -> line.replaceFirst("^(kafka|serde)\\.", "").split("=", 2))
                .forEach(setting -> config.put(setting[0], setting[1]));
        return config;
    }

    /** The lines of a properties file that reach it. */
    String settings(String user, String kafkaPassword) {
        return """
                kafka.bootstrap.servers=127.0.0.1:%d
                kafka.security.protocol=SASL_SSL
                kafka.sasl.mechanism=PLAIN
                kafka.sasl.jaas.config=%s;
                kafka.ssl.truststore.location=%s
                kafka.ssl.truststore.password=%s
                serde.schema.registry.url=http://127.0.0.1:%d
                serde.basic.auth.user.info=ledger:%s
                """.formatted(
                        port,
                        LOGIN.formatted(user, kafkaPassword),
                        keystore,
                        STORE_PASSWORD,
                        registryServer.getAddress().getPort(),
                        REGISTRY_PASSWORD);
    }

    void startBroker() {
        String controller = "127.0.0.1:" + Loopback.freePort();
        Map<String, String> broker = new HashMap<>();
        broker.put("listeners", "SASL_SSL://127.0.0.1:" + port + ",CONTROLLER://" + controller);
        broker.put("controller.quorum.voters", "1@" + controller);
        broker.put("listener.security.protocol.map", "SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT");
        broker.put("inter.broker.listener.name", "SASL_SSL");
        broker.put("sasl.enabled.mechanisms", "PLAIN");
        broker.put("sasl.mechanism.inter.broker.protocol", "PLAIN");
        broker.put(
                "listener.name.sasl_ssl.plain.sasl.jaas.config",
                LOGIN.formatted(OPERATOR, KAFKA_PASSWORD)
                        + Stream.of(OPERATOR, "ledger", "rebuild", "game", "service")
                                .map(user -> " user_" + user + "=\"" + KAFKA_PASSWORD + "\"")
                                .collect(joining("", "", ";")));
        broker.put("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
        broker.put("super.users", "User:ANONYMOUS;User:" + OPERATOR);
        for (String store : List.of("ssl.keystore", "ssl.truststore")) {
            broker.put(store + ".location", keystore.toString());
            broker.put(store + ".password", STORE_PASSWORD);
        }
        kafka = EmbeddedKafka.start(folder.resolve("kafka"), port, broker);
    }

    void stopBroker() {
        kafka.close();
    }

    @Override
    public void close() {
        stopBroker();
        registryServer.stop(0);
        registry.close();
    }

    private void makeCertificate() throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
        command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=broker", "-ext", "san=ip:127.0.0.1"));
        command.addAll(List.of("-keystore", keystore.toString(), "-storepass", STORE_PASSWORD));
        Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
        String said = new String(keytool.getInputStream().readAllBytes(), UTF_8);
        assertThat(keytool.waitFor()).as(said).isZero();
    }
}
