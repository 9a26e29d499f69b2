package effectledger.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.cluster.GroupPosition;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.monitoring.ClusterGauges;
import effectledger.plumbing.monitoring.HangingTransaction;
import effectledger.plumbing.monitoring.HangingTransactions;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.topics.TopicSetup;
import effectledger.processor.rebuild.Rebuild;
import effectledger.projections.Projections;
import effectledger.projections.history.HistoryService;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.admin.AbortTransactionSpec;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry.ConfigSource;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AclOperation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("broker")
class GuardedClusterTest {
    private static GuardedCluster provider;

    @TempDir
    Path folder;

    @BeforeAll
    static void start(@TempDir Path data) {
        provider = new GuardedCluster(data);
    }

    @AfterAll
    static void stop() {
        provider.close();
    }

    @BeforeEach
    void allowEverySetting() {
        GuardedCluster.letSet(setting -> true);
    }

    @Test
    void underServerlessRulesAndTheManualsAclsAMatchIsPlayedFiledAndRebuilt() {
        GuardedCluster.letSet(GuardedCluster.SERVERLESS);
        Script script = Script.fight("managed").end();
        try (Rig rig = provider.rig(folder).start()) {
            try (HistoryService history = HistoryService.start(rig.settings, new SimpleMeterRegistry())) {
                rig.send(script.all());
                rig.assertRunsAsLocally(script);
                history.awaitReady(Rig.PATIENCE);
                assertThat(history.history().awaitBeyond("managed", 1, Rig.PATIENCE))
                        .isTrue();
            }
            rig.stop();

            assertThat(Rebuild.run(rig.settings).counts().matches()).isEqualTo(1);
        }
    }

    @Test
    void onlyTheSettingThatExpressProtectsIsLeftOut() {
        GuardedCluster.letSet(GuardedCluster.EXPRESS);
        try (Rig rig = provider.rig(folder)) {
            Config attributes = rig.cluster.config(rig.topics.attributes());

            assertThat(attributes.entries())
                    .filteredOn(entry -> entry.source() == ConfigSource.DYNAMIC_TOPIC_CONFIG)
                    .extracting(entry -> entry.name())
                    .containsExactlyInAnyOrder(
                            "cleanup.policy",
                            "delete.retention.ms",
                            "max.message.bytes",
                            "min.insync.replicas",
                            "unclean.leader.election.enable");
        }
    }

    @Test
    void aRebuildThatCouldNotFinishDeletesNothing() {
        try (Rig rig = provider.rig(folder)) {
            TopicSetup setup = new TopicSetup(rig.settings, rig.cluster);
            List<String> changelogs = List.of(rig.changelog(), Store.changelog(rig.settings.historyId()));
            List<Uuid> ids = changelogs.stream()
                    .map(topic -> setup.ensureChangelog(topic, rig.partitions))
                    .toList();
            BiConsumer<Settings, String> refused = (settings, why) -> {
                assertThatThrownBy(() -> Rebuild.run(settings))
                        .isInstanceOf(BadSetup.class)
                        .hasMessageContaining(why);
                assertThat(changelogs)
                        .map(topic -> rig.cluster.describe(topic).orElseThrow().topicId())
                        .isEqualTo(ids);
            };

            provider.denying(AclOperation.CREATE, rig.changelog(), () -> refused.accept(rig.settings, "created again"));
            provider.denying(AclOperation.DELETE, rig.changelog(), () -> refused.accept(rig.settings, "DELETE"));
            provider.denying(AclOperation.WRITE, rig.topics.matches(), () -> refused.accept(rig.settings, "WRITE"));
            provider.denying(AclOperation.READ, rig.topics.commands(), () -> {
                rig.send(new ProducerRecord<>(rig.topics.commands(), new byte[1]));
                refused.accept(rig.settings, rig.topics.commands());
            });
            refused.accept(rig.settingsWith("topic.replication", "3"), "replication factor");
            GuardedCluster.letSet(setting -> false);
            refused.accept(rig.settings, "provider's policy");
            // This provider's default is too small, so here the setting guards data.
            GuardedCluster.letSet(setting -> !setting.equals("max.message.bytes"));
            refused.accept(rig.settings, "will not create it with max.message.bytes=1048576");
        }
    }

    @Test
    void aRebuildNeedsNoRightToTheNameThatItTriesOut() {
        try (Rig rig = provider.rig(folder)) {
            String trial = rig.settings.processorId() + "-trial-store-changelog";

            provider.denying(AclOperation.CREATE, trial, () -> Rebuild.run(rig.settings));

            assertThat(rig.cluster.describe(rig.changelog())).isPresent();
        }
    }

    @Test
    void aHangingTransactionIsNamedAndCountedUntilItIsAbortedAndAnOpenOneIsNot() throws IOException {
        try (Rig rig = provider.rig(folder);
                var healthy = provider.transactional(rig.topics.prefix() + "healthy")) {
            HangingTransactions transactions =
                    new HangingTransactions(rig.settings, Projections.ALL, rig.cluster, Clock.systemUTC());
            healthy.beginTransaction();
            Cluster.await(healthy.send(new ProducerRecord<>(rig.topics.signals(), new byte[1])));
            assertThat(transactions.find()).contains(List.of());
            healthy.abortTransaction();
            TopicPartition events = new TopicPartition(rig.topics.events(), 0);
            Instant since = Instant.ofEpochMilli(System.currentTimeMillis());

            long producer = provider.hang(events, rig.topics.prefix() + "late", since.toEpochMilli());

            assertThat(transactions.find())
                    .contains(List.of(new HangingTransaction(events, producer, 0, since, false)));
            assertThat(new GroupPosition(rig.cluster, rig.settings.historyId(), events.topic()).lag())
                    .isEqualTo(1);
            assertThatThrownBy(() -> Rebuild.run(rig.settings))
                    .isInstanceOf(BadSetup.class)
                    .hasMessageContainingAll(
                            "producer " + producer,
                            "since " + since,
                            "abort --topic " + events.topic() + " --partition 0 --start-offset 0");
            MeterRegistry meters = new SimpleMeterRegistry();
            try (ClusterGauges unused = new ClusterGauges(rig.settings, Projections.ALL, rig.cluster, meters)) {
                Rig.await()
                        .until(() -> meters.get("ledger.transactions.hanging")
                                        .gauge()
                                        .value()
                                == 1);
            }
            provider.denying(AclOperation.READ, events.topic(), () -> assertThat(
                            new HangingTransactions(rig.settings, Projections.ALL, rig.cluster, Clock.systemUTC())
                                    .find())
                    .isEmpty());

            Cluster.await(provider.admin
                    .abortTransaction(new AbortTransactionSpec(events, producer, (short) 0, 0))
                    .all());
            assertThat(transactions.find()).contains(List.of());
        }
    }

    @Test
    void aTransactionWhoseCoordinatorCannotBeAskedHangsOnlyOnceNoTimeoutCouldCoverIt() throws IOException {
        try (Rig rig = provider.rig(folder)) {
            provider.hang(new TopicPartition(rig.topics.matches(), 0), "hidden", System.currentTimeMillis());

            assertThat(hangingAfter(Duration.ZERO, rig)).contains(List.of());
            assertThat(hangingAfter(Duration.ofMinutes(16), rig).orElseThrow())
                    .singleElement()
                    .satisfies(found -> assertThat(found.advice()).contains("ledger rebuild"));
        }
    }

    private static Optional<List<HangingTransaction>> hangingAfter(Duration time, Rig rig) {
        return new HangingTransactions(
                        rig.settings, Projections.ALL, rig.cluster, Clock.offset(Clock.systemUTC(), time))
                .find();
    }
}
