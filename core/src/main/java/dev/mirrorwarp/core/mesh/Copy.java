package dev.mirrorwarp.core.mesh;

import dev.mirrorwarp.core.link.Links;
import dev.mirrorwarp.core.membership.Epoch;
import dev.mirrorwarp.core.membership.Report;
import dev.mirrorwarp.core.storage.Archive;
import dev.mirrorwarp.core.storage.CutCodec;
import dev.mirrorwarp.core.storage.Disk;
import dev.mirrorwarp.core.timeline.Cut;
import dev.mirrorwarp.core.timeline.Timeline;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.Codec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the world from a {@link Donation}, into memory and onto disk, and checks it against its hashes. */
final class Copy {
    static final Codec<Epoch> EPOCHS = Codec.of(Epoch.class);

    final Report donor;
    private final long id;
    private final long lifeId;
    private final Life life;
    private final Archive archive;
    private final CutCodec codec;
    private boolean based;
    private boolean failed;
    private @Nullable Epoch reached;

    Copy(Report donor, long id, long lifeId, Life life, Links links, Archive archive, CutCodec codec) {
        this.donor = donor;
        this.id = id;
        this.lifeId = lifeId;
        this.life = life;
        this.archive = archive;
        this.codec = codec;
        archive.beginCopy();
        links.parcel(donor.name(), Mail.WANT.begin().fixed64(id).fixed64(lifeId).toBytes());
    }

    void receive(Mail kind, ByteReader in) {
        if (in.fixed64() != id || failed || reached != null) {
            return;
        }
        // It stays failed if the parcel is malformed: that one will not come again.
        failed = true;
        failed = !take(kind, in);
    }

    /** Returns false if it does not fit what came before. */
    private boolean take(Mail kind, ByteReader in) {
        Timeline timeline = life.timeline();
        switch (kind) {
            case ROWS -> {
                if (based) {
                    return false;
                }
                List<Cut.Change> rows = in.list(() -> codec.readChange(in));
                rows.forEach(timeline::load);
                archive.copied(rows);
                return true;
            }
            case UNHANDLED -> {
                archive.copiedUnhandled(in.list(() -> new Disk.Item(in.bytes(), in.bytes())));
                return true;
            }
            case BASE -> {
                based = !based && timeline.loaded(in.unsigned(), in.fixed64(), in.fixed64());
                if (based) {
                    archive.copiedThrough(timeline.lastFinal().number());
                }
                return based;
            }
            case FINAL_CUT, SETTLED_CUT -> {
                boolean fits = based && timeline.adopt(codec.readCut(in));
                if (fits && kind == Mail.FINAL_CUT) {
                    archive.finalized(timeline.finalizeNext());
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
