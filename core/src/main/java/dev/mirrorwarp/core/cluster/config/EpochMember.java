package dev.mirrorwarp.core.cluster.config;

import dev.mirrorwarp.core.link.StreamPeer;

/**
 * A mirror in an epoch.
 *
 * @param incarnation random, and new whenever the mirror starts or is put out: nothing that it held in memory carries over
 * @param number in its events' stamps
 * @param sinceEpoch the first epoch of this incarnation's stream
 */
public record EpochMember(Voter voter, long incarnation, int number, long sinceEpoch) {
    public StreamPeer asPeer() {
        return new StreamPeer(name(), number, sinceEpoch);
    }

    public String name() {
        return voter.name();
    }
}
