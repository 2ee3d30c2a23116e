package dev.mirrorwarp.core.node.membership;

import dev.mirrorwarp.core.cluster.ControlMessage;
import dev.mirrorwarp.core.cluster.MirrorReport;
import dev.mirrorwarp.core.cluster.config.Epoch;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.link.Links;
import dev.mirrorwarp.core.room.timeline.Timeline;
import dev.mirrorwarp.core.store.CutCodec;
import dev.mirrorwarp.core.store.Disk;
import dev.mirrorwarp.core.store.WorldStore;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.Codec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the world from a {@link SnapshotSender}, into memory and onto disk, and checks it against its hashes. */
final class SnapshotReceiver {
    static final Codec<Epoch> EPOCHS = Codec.of(Epoch.class);

    final MirrorReport donor;
    private final long id;
    private final long lifeId;
    private final Incarnation life;
    private final WorldStore store;
    private final CutCodec codec;
    private boolean based;
    private boolean failed;
    private @Nullable Epoch reached;

    SnapshotReceiver(
            MirrorReport donor, long id, long lifeId, Incarnation life, Links links, WorldStore store, CutCodec codec) {
        this.donor = donor;
        this.id = id;
        this.lifeId = lifeId;
        this.life = life;
        this.store = store;
        this.codec = codec;
        store.beginCopy();
        links.parcel(
                donor.name(),
                ControlMessage.WANT.begin().fixed64(id).fixed64(lifeId).toBytes());
    }

    void receive(ControlMessage kind, ByteReader in) {
        if (in.fixed64() != id || failed || reached != null) {
            return;
        }
        // It stays failed if the parcel is malformed: that one will not come again.
        failed = true;
        failed = !take(kind, in);
    }

    /** Returns false if it does not fit what came before. */
    private boolean take(ControlMessage kind, ByteReader in) {
        Timeline timeline = life.timeline();
        switch (kind) {
            case ROWS -> {
                if (based) {
                    return false;
                }
                List<Cut.Change> rows = in.list(() -> codec.readChange(in));
                rows.forEach(timeline::load);
                store.copied(rows);
                return true;
            }
            case UNHANDLED -> {
                store.copiedUnhandled(in.list(() -> new Disk.Item(in.bytes(), in.bytes())));
                return true;
            }
            case BASE -> {
                based = !based && timeline.loaded(in.unsigned(), in.fixed64(), in.fixed64());
                if (based) {
                    store.copiedThrough(timeline.lastFinal().number());
                }
                return based;
            }
            case FINAL_CUT, SETTLED_CUT -> {
                boolean fits = based && timeline.adopt(codec.readCut(in));
                if (fits && kind == ControlMessage.FINAL_CUT) {
                    store.finalized(timeline.finalizeNext());
                }
                return fits;
            }
            case EPOCH -> {
                Epoch epoch = EPOCHS.read(in);
                boolean fits = based
                        && epoch.memberWith(lifeId).isPresent()
                        && epoch.startCut() == timeline.lastSettled().number();
                reached = fits ? epoch : null;
                return fits;
            }
            default -> {
                return false;
            }
        }
    }

    void fail() {
        failed = true;
    }

    boolean hasFailed() {
        return failed && reached == null;
    }

    /** Whether it has the whole world, and follows the donor's final cuts. */
    boolean isReady() {
        return based && !failed;
    }

    /** The epoch whose start it has reached, if any. */
    @Nullable
    Epoch reached() {
        return reached;
    }
}
