package dev.mirrorwarp.core.link;

import dev.mirrorwarp.wire.ByteWriter;
import java.util.ArrayList;
import java.util.List;

/**
 * Seals the packets amid a burst once for all peers, under keys of this process's own.
 *
 * <p>Such a packet holds nothing but events. They are the same for every peer, and each counts once, however often it comes. So each link
 * composes its burst as it sees fit, and wherever that is what the link before it has just sent, it gets the same datagram.
 */
final class BurstSealer {
    /** A packet, and the datagram that holds it. */
    private static final class Sealed {
        ByteWriter packet = new ByteWriter(Network.MAX_DATAGRAM_BYTES);
        final byte[] datagram = new byte[Network.MAX_DATAGRAM_BYTES];
        int length;
    }

    private final PacketSealer sealer;

    /** By their position in a burst. The first {@link #count} are of this flush. */
    private final List<Sealed> sealed = new ArrayList<>();

    private int count;
    private int position;
    private ByteWriter packet = new ByteWriter(Network.MAX_DATAGRAM_BYTES);

    BurstSealer(PacketKeys keys) {
        sealer = new PacketSealer(PacketCipher.BURST_KIND, keys);
    }

    /** A peer opens a datagram only once, so a repair must not get one from an earlier flush. */
    void beginFlush() {
        count = 0;
    }

    void beginLink() {
        position = 0;
    }

    /** Where to write the next packet. */
    ByteWriter nextPacket() {
        return packet.clear();
    }

    /** Sends what has been written to {@link #nextPacket}, and returns the datagram's length. */
    int send(Peer peer, int slot, Network network) {
        if (position == sealed.size()) {
            sealed.add(new Sealed());
        }
        Sealed next = sealed.get(position);
        if (position >= count || !next.packet.hasSameBytes(packet)) {
            ByteWriter spare = next.packet;
            next.packet = packet;
            packet = spare;
            next.length = sealer.seal(next.packet, slot, next.datagram);
        }
        count = Math.max(count, ++position);
        next.datagram[PacketCipher.SLOT_OFFSET] = (byte) slot;
        network.send(peer, next.datagram, next.length);
        return next.length;
    }
}
