package dev.mirrorwarp.core.node.membership;

import dev.mirrorwarp.core.cluster.config.ClusterConfig;
import dev.mirrorwarp.core.cluster.config.Departure;
import dev.mirrorwarp.core.cluster.config.EpochMember;
import dev.mirrorwarp.core.cluster.config.Voter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The mirrors that this one's operator wants removed. Each request is for the disk that the name had then: this mirror may be cut off
 * while it is granted, and must not come back asking for the replacement to go.
 */
final class RetireRequests {
    private final Map<String, Optional<Voter>> disks = new TreeMap<>();

    void add(String name, ClusterConfig config) {
        disks.put(name, diskOf(name, config));
    }

    /** Drops those whose disk has gone from the mesh, by removal or by replacement. */
    void review(ClusterConfig config) {
        disks.entrySet()
                .removeIf(request -> !config.numbers().containsKey(request.getKey())
                        || !request.getValue().equals(diskOf(request.getKey(), config)));
    }

    List<String> names() {
        return List.copyOf(disks.keySet());
    }

    /** The last that it has played with. */
    private static Optional<Voter> diskOf(String name, ClusterConfig config) {
        return Stream.concat(
                        config.departures().stream().map(Departure::voter),
                        config.epoch().members().stream().map(EpochMember::voter))
                .filter(voter -> voter.name().equals(name))
                .reduce((earlier, later) -> later);
    }
}
