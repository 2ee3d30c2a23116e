package dev.mirrorwarp.core.link;

import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;

/** Reads the rooms of events. A busy room's come in runs, and all of a run get the same string. */
final class RoomNameReader {
    private String last = "";
    private Bytes encoded = new ByteWriter().text(last).toBytes();

    String read(ByteReader in) {
        if (!in.skip(encoded)) {
            int start = in.position();
            last = in.text();
            encoded = in.since(start);
        }
        return last;
    }
}
