package effectledger.plumbing.upgrade;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.settings.Settings;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.streams.StreamsConfig;

/** Which versions are running. Each says its feature level in its client id; the first release says none. */
public final class RunningVersions {
    private static final String MARK = "-level" + FeatureLevel.LATEST.number();
    private static final Pattern MARKED = Pattern.compile(".*-level(\\d{1,9})-StreamThread-.*");

    private RunningVersions() {}

    /** Makes an application with these finished settings show its level to its group. */
    public static void mark(Map<String, Object> config, FeatureLevel ofLedger) {
        Object unnamed = config.get(StreamsConfig.APPLICATION_ID_CONFIG) + "-" + UUID.randomUUID();
        config.put(StreamsConfig.CLIENT_ID_CONFIG, config.getOrDefault(StreamsConfig.CLIENT_ID_CONFIG, unnamed) + MARK);
        if (!ofLedger.isLatest()) {
            // The group keeps a static member's first client id, so an upgraded instance must be a new member.
            config.replaceAll(
                    (name, id) -> name.endsWith(CommonClientConfigs.GROUP_INSTANCE_ID_CONFIG) ? id + MARK : id);
        }
    }

    /** The applications of an earlier version, each as its group and host. */
    static List<String> older(Settings settings, Cluster cluster) {
        return settings.applicationIds().stream()
                .flatMap(group -> cluster.members(group).stream()
                        .filter(member -> levelOf(member) < FeatureLevel.LATEST.number())
                        .map(member -> group + " on " + member.host().replaceFirst("^/", "")))
                .distinct()
                .toList();
    }

    private static int levelOf(MemberDescription member) {
        Matcher marked = MARKED.matcher(member.clientId());
        return marked.matches() ? Integer.parseInt(marked.group(1)) : 1;
    }
}
