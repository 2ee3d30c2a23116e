package dev.mirrorwarp.core.recording;

import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.store.FinalSnapshot;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.List;

/** All of a room's rows after a cut, from which the following cuts can be run. */
record Keyframe(long cut, long hash, List<Row> rows) {
    /** Throws {@link RecordingException} as soon as the rows are more than {@code maxBytes}. */
    static ByteWriter write(FinalSnapshot world, String room, long hash, int maxBytes) {
        ByteWriter out = new ByteWriter().unsigned(world.cut()).fixed64(hash);
        for (int table = 0; table < world.rules().tableCount(); table++) {
            for (Bytes from = Bytes.EMPTY; from != null; ) {
                FinalSnapshot.Page page = world.tablePage(room, table, from, 4_096);
                page.rows().forEach(change -> CutColumns.write(change.row(), out, out));
                from = page.next();
                if (out.length() > maxBytes) {
                    throw new RecordingException("its rows take over " + (maxBytes >> 20) + " MiB");
                }
            }
        }
        return out;
    }

    static Keyframe read(ByteReader in) {
        Keyframe frame = new Keyframe(in.unsigned(), in.fixed64(), new ArrayList<>());
        while (in.remaining() > 0) {
            frame.rows.add(CutColumns.readRow(in, in));
        }
        return frame;
    }
}
