package dev.mirrorwarp.core.mesh;

import dev.mirrorwarp.core.membership.Epoch;
import dev.mirrorwarp.core.membership.Member;
import dev.mirrorwarp.core.timeline.Cut;
import dev.mirrorwarp.core.timeline.Timeline;
import java.util.function.Consumer;

/** A mirror's world in memory, as membership sees it. It starts empty, is filled from a disk or a donor, and then runs. */
public interface Life {
    /** Makes an empty world. */
    interface Factory {
        /**
         * Makes one.
         *
         * @param finalized hears of each cut that becomes final once it is active
         * @param diverged hears of a peer whose hash differs
         */
        Life create(long id, Consumer<Cut> finalized, Consumer<String> diverged);
    }

    Timeline timeline();

    /** Starts an epoch at its cut. The first makes it active. */
    void adopt(Epoch epoch, Member self);

    /** Stops settling until the next epoch. */
    void freeze();

    boolean isDisputed();

    /** Whether it may take players' commands, as far as the mesh is concerned. */
    void setOpen(boolean open);

    /** Whether all that it has stamped is final. */
    boolean isDrained();

    void end();
}
