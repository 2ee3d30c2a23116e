package dev.mirrorwarp.core.cluster;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.cluster.config.EpochMember;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.link.CutProgress;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Decides which cut is final in one epoch: every member has it on disk, settled in this epoch, with our hash. Hashes are
 * chained, so only a peer's latest report matters. A mirror that lags never catches a report at a cut that it holds; it
 * learns what is final from those ahead.
 */
public final class FinalityTracker {
    private static final class Peer {
        final String name;
        CutProgress report = CutProgress.NONE;
        long agreedCut = -1;
        boolean diverged;

        Peer(String name) {
            this.name = name;
        }
    }

    private final long epoch;
    private final CutLog cuts;
    private final Consumer<String> onDivergence;
    private final Map<Integer, Peer> peers = new TreeMap<>();
    private long finalElsewhere = -1;

    /** {@code onDivergence} hears, once for each, of a peer that has settled a cut with another hash. */
    public FinalityTracker(long epoch, List<EpochMember> others, CutLog cuts, Consumer<String> onDivergence) {
        this.epoch = epoch;
        this.cuts = cuts;
        this.onDivergence = onDivergence;
        others.forEach(member -> peers.put(member.number(), new Peer(member.name())));
    }

    public void hear(int mirror, CutProgress report) {
        Peer peer = requireNonNull(peers.get(mirror));
        if (report.epoch() == epoch && report.settledCut() >= peer.report.settledCut()) {
            compare(peer);
            peer.report = report;
            finalElsewhere = Math.max(finalElsewhere, report.finalCut());
        }
    }

    /** The last cut known to be final in this epoch, or -1, given the last that we have on disk in it, or -1. */
    public long finalCut(long storedCut) {
        long agreed = storedCut;
        for (Peer peer : peers.values()) {
            compare(peer);
            agreed = Math.min(agreed, peer.agreedCut);
        }
        return Math.max(agreed, Math.min(storedCut, finalElsewhere));
    }

    public CutProgress progress(long storedCut) {
        Cut stored = cuts.find(storedCut);
        return stored == null
                ? CutProgress.NONE
                : new CutProgress(
                        epoch, storedCut, stored.hash(), cuts.lastFinal().number());
    }

    public boolean isDisputed() {
        return peers.values().stream().anyMatch(peer -> peer.diverged);
    }

    private void compare(Peer peer) {
        Cut ours = cuts.find(peer.report.settledCut());
        if (ours == null || peer.diverged || peer.report.epoch() != epoch) {
            return;
        }
        if (ours.hash() == peer.report.settledHash()) {
            peer.agreedCut = ours.number();
        } else {
            peer.diverged = true;
            onDivergence.accept(peer.name);
        }
    }
}
