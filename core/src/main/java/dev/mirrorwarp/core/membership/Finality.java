package dev.mirrorwarp.core.membership;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.timeline.Cut;
import dev.mirrorwarp.core.timeline.Timeline;
import java.util.Map;
import java.util.TreeMap;

/**
 * Decides which cut is final: every mirror has settled it, in this epoch, with our hash. Hashes are chained, so only a
 * peer's latest report matters. A mirror that lags never catches a report at a cut that it holds; it learns what is
 * final from those ahead.
 */
public final class Finality {
    /** Hears that a peer has settled a cut with another hash. No later cut will be final. */
    public interface Alarm {
        void diverged(String peer, long cut);
    }

    private static final long EPOCH = 1;

    private static final class Peer {
        final String name;
        Progress report = new Progress(EPOCH, 0, 0, 0);
        long agreedCut;
        boolean diverged;

        Peer(String name) {
            this.name = name;
        }
    }

    private final Timeline timeline;
    private final Alarm alarm;
    private final Map<Integer, Peer> peers = new TreeMap<>();
    private long finalElsewhere;

    public Finality(Roster roster, Timeline timeline, Alarm alarm) {
        this.timeline = timeline;
        this.alarm = alarm;
        roster.peers().forEach(peer -> peers.put(peer, new Peer(roster.names().get(peer))));
    }

    public void hear(int mirror, Progress report) {
        Peer peer = requireNonNull(peers.get(mirror));
        if (report.epoch() == EPOCH && report.settledCut() >= peer.report.settledCut()) {
            compare(peer);
            peer.report = report;
            finalElsewhere = Math.max(finalElsewhere, report.finalCut());
        }
    }

    public long finalCut() {
        long agreed = timeline.lastSettled().number();
        for (Peer peer : peers.values()) {
            compare(peer);
            agreed = Math.min(agreed, peer.agreedCut);
        }
        return Math.max(agreed, finalElsewhere);
    }

    public Progress progress() {
        Cut settled = timeline.lastSettled();
        return new Progress(
                EPOCH, settled.number(), settled.hash(), timeline.lastFinal().number());
    }

    private void compare(Peer peer) {
        Cut ours = timeline.cut(peer.report.settledCut());
        if (ours == null || peer.diverged) {
            return;
        }
        if (ours.hash() == peer.report.settledHash()) {
            peer.agreedCut = ours.number();
        } else {
            peer.diverged = true;
            alarm.diverged(peer.name, ours.number());
        }
    }
}
