package dev.mirrorwarp.core.event;

import dev.mirrorwarp.wire.Bytes;

/** A command that its home accepted and stamped. */
public record Event(Header header, int type, Bytes payload) {
    public Stamp stamp() {
        return header.stamp();
    }
}
