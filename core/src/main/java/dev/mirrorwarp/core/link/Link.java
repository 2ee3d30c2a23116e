package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.link.clock.PeerClock;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Everything between this mirror and one peer: turns datagrams into frames, and frames into datagrams. */
final class Link {
    private static final long HEARTBEAT_MICROS = 50_000;

    /** Bounds one flush, so that a long repair does not keep the mirror from listening. */
    private static final int MAX_BURST_PACKETS = 256;

    private static final int MAX_PADDING_BYTES = 128;

    final Handshake handshake;
    final PeerClock clock;
    final RoundTrip roundTrip = new RoundTrip();

    /** Set while both mirrors are active. */
    @Nullable
    PeerStreams streams;

    /** When a sealed packet last came, in any session. */
    long heardMicros = Long.MIN_VALUE / 2;

    /** The share of our packets that the peer says it lost. */
    double loss;

    private final LinkContext local;
    private final NameCache names = new NameCache();
    private final ByteWriter frames = new ByteWriter(Network.MAX_DATAGRAM_BYTES);
    private final ByteWriter packet = new ByteWriter(Network.MAX_DATAGRAM_BYTES);
    private final byte[] datagram = new byte[Network.MAX_DATAGRAM_BYTES];
    private Peer peer;
    private long heartbeatMicros;

    Link(LinkContext local, String name, int slot) {
        this.local = local;
        peer = new Peer(name, "");
        clock = local.clock().addPeer();
        handshake = new Handshake(local, name, slot);
    }

    String name() {
        return peer.name();
    }

    /** Returns false if the hello is from a second process under the peer's name. */
    boolean greet(Hello hello) throws DroppedDatagramException {
        long micros = local.clock().localMicros();
        LinkSession before = handshake.session();
        Handshake.Answer answer = handshake.receive(hello, micros);
        if (answer == Handshake.Answer.RIVAL) {
            return false;
        }
        peer = new Peer(name(), hello.sender().address());
        if (answer == Handshake.Answer.NEW_SESSION) {
            if (before != null && before.process != hello.sender().process()) {
                clock.forget(micros - 1);
            }
            heartbeatMicros = micros;
            local.mailbox().renewed(name());
        }
        return true;
    }

    void receive(byte[] bytes, int length) throws DroppedDatagramException {
        LinkSession session = handshake.session();
        if (session == null) {
            throw new DroppedDatagramException(Counter.DROPPED_UNKNOWN);
        }
        ByteReader in = session.cipher.open(bytes, length);
        long micros = local.clock().localMicros();
        session.heardMicros = micros;
        heardMicros = micros;
        session.loss.arrived(session.cipher.highestOpened());
        // All is read before any is acted on, so that a packet counts wholly or not at all.
        StreamLabel label = StreamLabel.read(in);
        LinkStatus status = in.bool() ? LinkStatus.read(in, label) : null;
        List<Frame> arrived = new ArrayList<>();
        while (in.remaining() > 0) {
            arrived.add(Frames.read(in, streams == null ? 0 : streams.origin(), names));
        }

        PeerStreams addressed = streams != null && streams.owns(label) ? streams : null;
        if (status != null) {
            measure(status, micros);
        }
        if (addressed != null) {
            addressed.hear(label, arrived, micros);
            if (status != null) {
                addressed.hear(status, micros);
            }
        }
        for (Frame frame : arrived) {
            if (frame instanceof Frame.Note note) {
                session.control.hear(note, message -> local.mailbox().receive(name(), message));
            } else if (frame instanceof Frame.Chunk chunk && !local.mailbox().isFull()) {
                session.control.hear(chunk, message -> local.mailbox().receive(name(), message));
            } else if (frame instanceof Frame.Receipt receipt) {
                session.control.hear(receipt);
            }
        }
    }

    void flush(Network network) {
        long micros = local.clock().localMicros();
        byte[] hello = handshake.hello(micros);
        if (hello != null) {
            network.send(peer, hello, hello.length);
        }
        LinkSession session = handshake.session();
        if (session == null) {
            return;
        }
        session.control.prepare(micros, roundTrip.retryMicros());
        if (streams != null && streams.prepare(micros)) {
            heartbeatMicros = micros;
        }
        int longest = 0;
        for (int left = MAX_BURST_PACKETS; left > 0 && hasPacket(session, micros); left--) {
            // Amid a burst, a status would only be outdated by the next.
            boolean amid = left > 1 && streams != null && streams.hasMoreThan(Frames.MAX_BURST_BYTES);
            compose(session, amid, micros);
            // Linux takes a run of equally long datagrams in one piece, for little more than the price of one.
            longest = Math.max(longest, PacketCipher.roundedUp(packet.length()));
            if (amid && longest - packet.length() <= MAX_PADDING_BYTES) {
                Frames.write(new Frame.Padding(longest - packet.length()), packet);
            }
            network.send(peer, datagram, session.cipher.seal(packet, datagram));
        }
    }

    long deadlineMicros() {
        LinkSession session = handshake.session();
        if (session == null) {
            return handshake.deadlineMicros();
        }
        long sending =
                Math.min(session.control.deadlineMicros(), streams == null ? Long.MAX_VALUE : streams.deadlineMicros());
        return Math.min(handshake.deadlineMicros(), Math.min(heartbeatMicros, sending));
    }

    private void measure(LinkStatus status, long micros) {
        loss = status.lossPermille() / 1_000.0;
        long measured = clock.receive(status.clock(), micros);
        if (measured != PeerClock.NO_ROUND_TRIP) {
            roundTrip.add(measured);
        }
    }

    /** Writes the next packet. */
    private void compose(LinkSession session, boolean amid, long micros) {
        session.control.fill(frames.clear());
        if (streams != null) {
            streams.fill(frames, amid ? Frames.MAX_BURST_BYTES : Frames.MAX_BYTES, micros);
        }
        StreamLabel label = streams == null ? StreamLabel.NONE : streams.label;
        label.write(packet.clear()).bool(!amid);
        if (!amid) {
            LinkStatus.OfStream stream = streams == null ? null : streams.status();
            new LinkStatus(local.clock().sampleFor(clock), session.loss.permille(), stream).write(packet);
            heartbeatMicros = micros + pulseMicros();
        }
        packet.raw(frames);
    }

    /** Past half loss, heartbeats quicken, so that ten a second still arrive and a bad link is not taken for a dead one. */
    private long pulseMicros() {
        return (long) (HEARTBEAT_MICROS * Math.max(0.2, Math.min(1, 2 * (1 - loss))));
    }

    private boolean hasPacket(LinkSession session, long micros) {
        return micros >= heartbeatMicros
                || session.control.hasFrames()
                || (streams != null && streams.hasFrames(micros));
    }
}
