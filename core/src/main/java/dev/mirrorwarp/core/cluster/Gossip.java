package dev.mirrorwarp.core.cluster;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.cluster.config.ClusterConfig;
import dev.mirrorwarp.core.link.Links;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Keeps every peer told of this mirror's report and of the latest configuration, and keeps theirs. */
public final class Gossip {
    record Numbered(long count, MirrorReport report) {}

    public static final Codec<ClusterConfig> CONFIGS = Codec.of(ClusterConfig.class);

    private static final Codec<Numbered> REPORTS = Codec.of(Numbered.class);

    /** News is repeated quickly for a moment, since a note may be lost. */
    private static final long QUICK_MICROS = 50_000;

    private static final long NEWS_MICROS = 300_000;
    private static final long SLOW_MICROS = 500_000;

    private final Links links;
    private final Map<String, Numbered> reports = new TreeMap<>();
    private final Map<String, Long> versionsSent = new HashMap<>();
    private @Nullable MirrorReport own;
    private long count;
    private long changedMicros;
    private long nextMicros;

    public Gossip(Links links) {
        this.links = links;
    }

    public void hear(String peer, ByteReader in) {
        Numbered heard = REPORTS.read(in);
        reports.merge(peer, heard, (old, fresh) -> fresh.count > old.count ? fresh : old);
    }

    public void renewed(String peer) {
        versionsSent.remove(peer);
        // Another process counts from 1 again. Its report replaces this one in a moment; none at all would look like
        // death.
        reports.computeIfPresent(peer, (same, old) -> new Numbered(0, old.report));
        own = null;
    }

    /** The reports of the peers that are not silent. */
    public List<MirrorReport> others() {
        List<String> heard = links.heard();
        return reports.values().stream()
                .map(Numbered::report)
                .filter(report -> heard.contains(report.name()))
                .toList();
    }

    public boolean hasNews(long micros) {
        return micros - changedMicros < NEWS_MICROS;
    }

    public void spread(MirrorReport report, @Nullable ClusterConfig config, long micros) {
        for (MirrorReport other : others()) {
            boolean behind = config != null
                    && (other.world() == 0 || (other.world() == report.world() && other.version() < config.version()));
            if (behind && versionsSent.getOrDefault(other.name(), -1L) < report.version()) {
                versionsSent.put(other.name(), report.version());
                links.parcel(
                        other.name(),
                        ControlMessage.CONFIG
                                .begin()
                                .raw(CONFIGS.encode(requireNonNull(config)))
                                .toBytes());
            }
        }
        if (!report.equals(own)) {
            own = report;
            changedMicros = micros;
            nextMicros = micros;
        }
        if (micros >= nextMicros) {
            nextMicros = micros + (hasNews(micros) ? QUICK_MICROS : SLOW_MICROS);
            Bytes message = ControlMessage.REPORT
                    .begin()
                    .raw(REPORTS.encode(new Numbered(++count, report)))
                    .toBytes();
            links.known().forEach(peer -> links.note(peer, message));
        }
    }
}
