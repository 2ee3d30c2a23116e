package dev.mirrorwarp.core.node.membership;

import dev.mirrorwarp.core.cluster.ControlMessage;
import dev.mirrorwarp.core.cluster.MirrorReport;
import dev.mirrorwarp.core.cluster.config.ClusterConfig;
import dev.mirrorwarp.core.cluster.config.Epoch;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.link.Links;
import dev.mirrorwarp.core.store.CutCodec;
import dev.mirrorwarp.core.store.Restoration;
import dev.mirrorwarp.core.store.WorldStore;
import dev.mirrorwarp.wire.ByteReader;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** An incarnation on its way in. It copies the world from an active mirror, or reads it from disk if the mesh resumes from there. */
final class JoiningState {
    private final long id;
    private final Supplier<Incarnation> incarnations;
    private final Links links;
    private final WorldStore store;
    private final CutCodec codec;
    private final RandomGenerator entropy;
    private Incarnation incarnation;
    private @Nullable SnapshotReceiver copy;
    private @Nullable Restoration restoration;
    private boolean restored;

    JoiningState(
            long id,
            Supplier<Incarnation> incarnations,
            Links links,
            WorldStore store,
            CutCodec codec,
            RandomGenerator entropy) {
        this.id = id;
        this.incarnations = incarnations;
        this.links = links;
        this.store = store;
        this.codec = codec;
        this.entropy = entropy;
        incarnation = incarnations.get();
    }

    /** Returns the epoch that it can now adopt, if any. */
    @Nullable
    Epoch advance(ClusterConfig config, List<MirrorReport> others) {
        Epoch epoch = config.epoch();
        if (isRestored()
                && epoch.memberWith(id).isPresent()
                && epoch.era() == epoch.number()
                && epoch.members().get(0).incarnation() == id) {
            return epoch;
        }
        if (config.round().filter(round -> round.hasStayer(id)).isPresent()) {
            if (restoration == null) {
                startOver();
                restoration = store.restore();
            }
            return null;
        }
        if (copy != null && copy.reached() != null) {
            return copy.reached();
        }
        List<MirrorReport> donors = others.stream()
                .filter(other -> other.stage() == MirrorReport.Stage.ACTIVE
                        && other.hears().contains(store.identity().name()))
                .filter(other -> epoch.memberWith(other.incarnation()).isPresent())
                .toList();
        SnapshotReceiver current = copy;
        if (restoration != null
                || (current != null
                        && (current.hasFailed()
                                || (!current.isComplete()
                                        && donors.stream()
                                                .noneMatch(donor ->
                                                        donor.incarnation() == current.donor.incarnation()))))) {
            startOver();
        }
        if (copy == null && !donors.isEmpty()) {
            MirrorReport nearest =
                    Collections.min(donors, Comparator.comparingLong(donor -> links.roundTripMicros(donor.name())));
            copy = new SnapshotReceiver(nearest, entropy.nextLong(), id, incarnation, links, store, codec);
        }
        return null;
    }

    void receive(ControlMessage kind, ByteReader in) {
        if (copy != null) {
            copy.receive(kind, in);
        }
    }

    void renewed(String peer) {
        if (copy != null && copy.donor.name().equals(peer)) {
            copy.fail();
        }
    }

    /** Reads a page from disk, if it is restoring a world or checking a copy. */
    boolean work() {
        if (copy != null) {
            return copy.work();
        }
        if (restoration == null || !hasWork()) {
            return false;
        }
        if (restoration.isDone()) {
            List<Cut> cuts = restoration.cuts();
            incarnation.cuts().startAt(cuts.get(0));
            cuts.stream().skip(1).forEach(incarnation.cuts()::settle);
            restored = true;
        } else {
            restoration.step();
        }
        return true;
    }

    boolean hasWork() {
        return copy != null
                ? copy.hasWork()
                : restoration != null && !restored && (restoration.hasWork() || restoration.isDone());
    }

    boolean isRestored() {
        return restored;
    }

    boolean isReady() {
        return copy != null && copy.isReady();
    }

    boolean isGettingAWorld() {
        return copy != null || restoration != null;
    }

    Incarnation incarnation() {
        return incarnation;
    }

    private void startOver() {
        if (isGettingAWorld()) {
            incarnation.end();
            incarnation = incarnations.get();
        }
        copy = null;
        restoration = null;
        restored = false;
    }
}
