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
    private final Life life;
    private final Archive archive;
    private final CutCodec codec;
    private boolean based;
    private boolean failed;
    private @Nullable Epoch reached;

    Copy(Report donor, long id, long lifeId, Life life, Links links, Archive archive, CutCodec codec) {
        this.donor = donor;
        this.id = id;
        this.life = life;
        this.archive = archive;
        this.codec = codec;
        archive.beginCopy();
        links.parcel(donor.name(), Mail.WANT.begin().fixed64(id).fixed64(lifeId).toBytes());
    }

    void receive(Mail kind, ByteReader in) {
        if (in.fixed64() != id || failed) {
            return;
        }
        Timeline timeline = life.timeline();
        switch (kind) {
            case ROWS -> {
                List<Cut.Change> rows = in.list(() -> codec.readChange(in));
                rows.forEach(timeline::load);
                archive.copied(rows);
            }
            case UNHANDLED -> archive.copiedUnhandled(in.list(() -> new Disk.Item(in.bytes(), in.bytes())));
            case BASE -> {
                based = timeline.loaded(in.unsigned(), in.fixed64(), in.fixed64());
                failed = !based;
                if (based) {
                    archive.copiedThrough(timeline.lastFinal().number());
                }
            }
            case FINAL_CUT, SETTLED_CUT -> {
                failed = !timeline.adopt(codec.readCut(in));
                if (!failed && kind == Mail.FINAL_CUT) {
                    archive.finalized(timeline.finalizeNext());
                }
            }
            case EPOCH -> reached = EPOCHS.read(in);
            default -> failed = true;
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
