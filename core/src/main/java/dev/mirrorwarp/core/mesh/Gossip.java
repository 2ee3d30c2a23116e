package dev.mirrorwarp.core.mesh;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.link.Links;
import dev.mirrorwarp.core.membership.Charter;
import dev.mirrorwarp.core.membership.Report;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Keeps every peer told of this mirror's report and of the latest charter, and keeps theirs. */
final class Gossip {
    record Numbered(long count, Report report) {}

    static final Codec<Charter> CHARTERS = Codec.of(Charter.class);

    private static final Codec<Numbered> REPORTS = Codec.of(Numbered.class);

    /** News is repeated quickly for a moment, since a note may be lost. */
    private static final long QUICK_MICROS = 50_000;

    private static final long NEWS_MICROS = 300_000;
    private static final long SLOW_MICROS = 500_000;

    private final Links links;
    private final Map<String, Numbered> reports = new TreeMap<>();
    private final Map<String, Long> versionsSent = new HashMap<>();
    private @Nullable Report own;
    private long count;
    private long changedMicros;
    private long nextMicros;

    Gossip(Links links) {
        this.links = links;
    }

    void hear(String peer, ByteReader in) {
        Numbered heard = REPORTS.read(in);
        reports.merge(peer, heard, (old, fresh) -> fresh.count > old.count ? fresh : old);
    }

    void renewed(String peer) {
        versionsSent.remove(peer);
        // Another process counts from 1 again. Its report replaces this one in a moment; none at all would look like
        // death.
        reports.computeIfPresent(peer, (same, old) -> new Numbered(0, old.report));
        own = null;
    }

    /** The reports of the peers that are not silent. */
    List<Report> others() {
        List<String> heard = links.heard();
        return reports.values().stream()
                .map(Numbered::report)
                .filter(report -> heard.contains(report.name()))
                .toList();
    }

    boolean hasNews(long micros) {
        return micros - changedMicros < NEWS_MICROS;
    }

    void spread(Report report, @Nullable Charter charter, long micros) {
        for (Report other : others()) {
            boolean behind = charter != null
                    && (other.world() == 0 || (other.world() == report.world() && other.version() < charter.version()));
            if (behind && versionsSent.getOrDefault(other.name(), -1L) < report.version()) {
                versionsSent.put(other.name(), report.version());
                links.parcel(
                        other.name(),
                        Mail.CHARTER
                                .begin()
                                .raw(CHARTERS.encode(requireNonNull(charter)))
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
            Bytes message = Mail.REPORT
                    .begin()
                    .raw(REPORTS.encode(new Numbered(++count, report)))
                    .toBytes();
            links.known().forEach(peer -> links.note(peer, message));
        }
    }
}
