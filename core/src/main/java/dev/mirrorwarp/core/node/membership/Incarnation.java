package dev.mirrorwarp.core.node.membership;

import dev.mirrorwarp.core.cluster.config.Epoch;
import dev.mirrorwarp.core.cluster.config.EpochMember;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.room.timeline.Timeline;
import java.util.function.Consumer;

/** A mirror's world in memory, as membership sees it. It starts empty, is filled from a disk or a donor, and then runs. */
public interface Incarnation {
    /** Makes an empty world. */
    interface Factory {
        /**
         * Makes one.
         *
         * @param finalized hears of each cut that becomes final once it is active
         * @param diverged hears of a peer whose hash differs
         */
        Incarnation create(long id, Consumer<Cut> finalized, Consumer<String> diverged);
    }

    Timeline timeline();

    /** Starts an epoch at its cut. The first makes it active. */
    void adopt(Epoch epoch, EpochMember self);

    /** Stops settling until the next epoch. */
    void freeze();

    boolean isDisputed();

    /** Whether it may take players' commands, as far as the mesh is concerned. */
    void setOpen(boolean open);

    /** Whether all that it has stamped is final. */
    boolean isDrained();

    void end();
}
