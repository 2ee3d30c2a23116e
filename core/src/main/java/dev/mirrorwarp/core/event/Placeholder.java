package dev.mirrorwarp.core.event;

import java.util.List;

/** What stands in for a superseded event: its header and the keys that it writes, without their values. */
public record Placeholder(Header header, List<Key> keys) {
    public Stamp stamp() {
        return header.stamp();
    }
}
