package dev.mirrorwarp.core.link;

import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;

/**
 * How far a mirror has come, as it tells its peers in every status.
 *
 * @param epoch in which it settled the cut
 * @param settledCut the last that it has on disk
 * @param finalCut the last that it knows to be final
 */
public record CutProgress(long epoch, long settledCut, long settledHash, long finalCut) {
    /** For a mirror that has yet to store its epoch. */
    public static final CutProgress NONE = new CutProgress(0, 0, 0, 0);

    public void write(ByteWriter out) {
        out.unsigned(epoch).unsigned(settledCut).fixed64(settledHash).unsigned(settledCut - finalCut);
    }

    public static CutProgress read(ByteReader in) {
        long epoch = in.unsigned();
        long settledCut = in.unsigned();
        return new CutProgress(epoch, settledCut, in.fixed64(), settledCut - in.unsigned());
    }
}
