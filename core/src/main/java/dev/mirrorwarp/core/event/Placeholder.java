package dev.mirrorwarp.core.event;

import java.util.List;

/** What stands in for a superseded event: its header and where it writes, without the values. */
public record Placeholder(Header header, List<Address> writes) {
    public Stamp stamp() {
        return header.stamp();
    }
}
