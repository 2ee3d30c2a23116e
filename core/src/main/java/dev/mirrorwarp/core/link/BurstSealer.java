package dev.mirrorwarp.core.link;

import dev.mirrorwarp.wire.ByteWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Seals the packets amid a burst once for all peers, under keys of this process's own.
 *
 * <p>Such a packet holds nothing but events. They are the same for every peer, and each counts once, however often it comes. So where a link is to
 * send the same run of new events as the link before it has just sent, it gets the same datagram.
 */
final class BurstSealer {
    /** A datagram, and the packet that it holds. */
    private static final class Sealed {
        /** Null unless the packet is a run of new events. */
        @Nullable
        Range run;

        int packetLength;
        final byte[] datagram = new byte[Network.MAX_DATAGRAM_BYTES];
        int length;
    }

    private static final int MAX_PADDING_BYTES = 128;

    private final PacketSealer sealer;

    /** By their position in a burst. The first {@link #count} are of this flush. */
    private final List<Sealed> sealed = new ArrayList<>();

    private int count;
    private int position;
    /** Of this link's packets so far. */
    private int longest;

    private final ByteWriter packet = new ByteWriter(Network.MAX_DATAGRAM_BYTES);

    BurstSealer(PacketKeys keys) {
        sealer = new PacketSealer(PacketCipher.BURST_KIND, keys);
    }

    /** A peer opens a datagram only once, so a repair must not get one from an earlier flush. */
    void beginFlush() {
        count = 0;
    }

    void beginLink() {
        position = 0;
        longest = 0;
    }

    /**
     * Sends a link's next packet, and returns the datagram's length.
     *
     * @param run the new events that are all that it holds, or null
     * @param writer writes it, unless another link has
     */
    int send(@Nullable Range run, Consumer<ByteWriter> writer, Peer peer, int slot, Network network) {
        if (position == sealed.size()) {
            sealed.add(new Sealed());
        }
        Sealed next = sealed.get(position);

        if (position >= count || run == null || !run.equals(next.run)) {
            writer.accept(packet.clear());
            pad();
            next.run = run;
            next.packetLength = packet.length();
            next.length = sealer.seal(packet, slot, next.datagram);
        }
        longest = Math.max(longest, next.packetLength);
        count = Math.max(count, ++position);
        next.datagram[PacketCipher.SLOT_OFFSET] = (byte) slot;
        network.send(peer, next.datagram, next.length);
        return next.length;
    }

    /** Linux takes a run of equally long datagrams in one piece, for little more than the price of one. */
    private void pad() {
        int padding = Math.max(longest, PacketCipher.roundedUp(packet.length())) - packet.length();
        if (padding <= MAX_PADDING_BYTES) {
            Frames.write(new Frame.Padding(padding), packet);
        }
    }
}
