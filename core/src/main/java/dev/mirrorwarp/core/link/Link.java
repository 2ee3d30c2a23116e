package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.link.clock.ClockSample;
import dev.mirrorwarp.core.link.clock.PeerClock;
import dev.mirrorwarp.core.link.congestion.Delay;
import dev.mirrorwarp.core.link.congestion.TrafficClass;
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

    /** With a smaller budget the link is narrow: padding would waste it, and each packet is worth an acknowledgement. */
    private static final int MIN_BURST_BYTES = 8 * Network.MAX_DATAGRAM_BYTES;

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
    private final RoomNameReader rooms = new RoomNameReader();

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
            if (before != null && !before.process.equals(hello.sender().process())) {
                clock.forget(micros - 1);
            }
            heartbeatMicros = micros;
            local.mailbox().renewed(name());
        }
        return true;
    }

    void receive(byte[] bytes, int length) throws DroppedDatagramException {
        LinkSession session = requireSession();
        ByteReader in = session.opener.open(bytes, length);
        long micros = local.clock().localMicros();
        session.heardMicros = micros;
        heardMicros = micros;

        // All is read before any is acted on, so that a packet counts wholly or not at all.
        StreamLabel label = StreamLabel.read(in);
        LinkStatus status = LinkStatus.read(in, label);
        List<Frame> arrived = readFrames(in);

        session.arrived(length);
        measure(session, status, micros);
        if (streams != null && streams.owns(label)) {
            streams.hear(label, arrived, status, micros);
        }
        for (Frame frame : arrived) {
            if (frame instanceof Frame.Note note) {
                session.control.hear(note, message -> local.mailbox().receive(name(), message));
            } else if (frame instanceof Frame.Chunk chunk) {
                session.parcelsIn.hear(
                        chunk,
                        local.mailbox()::isFull,
                        message -> local.mailbox().receive(name(), message));
            } else if (frame instanceof Frame.Receipt receipt) {
                session.parcelsOut.hear(receipt);
            }
        }
    }

    /** Anyone who has seen such a packet can send it to any peer, so it is no sign of life. */
    void receiveBurst(byte[] bytes, int length) throws DroppedDatagramException {
        LinkSession session = requireSession();
        ByteReader in = session.burstOpener.open(bytes, length);
        long sinceEpoch = in.unsigned();
        List<Frame> arrived = readFrames(in);

        if (streams != null
                && streams.hearBurst(sinceEpoch, arrived, local.clock().localMicros())) {
            session.arrivedInBurst(length);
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
        prepare(session, micros);
        local.bursts().beginLink();

        for (int left = MAX_BURST_PACKETS; left > 0; left--) {
            long budget = session.congestion.budgetBytes(micros);
            if (micros < heartbeatMicros && !session.control.hasFrames() && !(budget > 0 && hasData(session, micros))) {
                break;
            }
            // Amid a burst, a status would only be outdated by the next.
            if (left > 1
                    && budget > MIN_BURST_BYTES
                    && streams != null
                    && streams.hasBurst()
                    && !session.control.hasFrames()
                    && !session.parcelsOut.hasFrames()) {
                sendAmidBurst(session, streams, micros, network);
            } else {
                compose(session, budget > 0, micros);
                int length = session.sealer.seal(packet, session.slot, datagram);
                session.congestion.sent(session.sealer.lastCounter(), length);
                network.send(peer, datagram, length);
            }
        }
        if (hasData(session, micros) && session.congestion.budgetBytes(micros) <= 0) {
            session.congestion.limited(micros);
        }
    }

    long deadlineMicros() {
        LinkSession session = handshake.session();
        if (session == null) {
            return handshake.deadlineMicros();
        }
        if (session.control.hasFrames() || session.parcelsIn.owesReceipt()) {
            return 0;
        }
        long dataMicros =
                session.parcelsOut.hasFrames() ? 0 : streams == null ? Long.MAX_VALUE : streams.sendingMicros();
        long dueMicros = Math.min(
                Math.min(handshake.deadlineMicros(), Math.min(heartbeatMicros, session.ackDueMicros())),
                streams == null ? Long.MAX_VALUE : streams.receiver.deadlineMicros());
        return Math.min(dueMicros, Math.max(dataMicros, session.congestion.readyMicros()));
    }

    private LinkSession requireSession() throws DroppedDatagramException {
        LinkSession session = handshake.session();
        if (session == null) {
            throw new DroppedDatagramException(Counter.DROPPED_UNKNOWN);
        }
        return session;
    }

    private List<Frame> readFrames(ByteReader in) {
        List<Frame> arrived = new ArrayList<>();
        while (in.remaining() > 0) {
            arrived.add(Frames.read(in, streams == null ? 0 : streams.origin(), rooms));
        }
        return arrived;
    }

    private void sendAmidBurst(LinkSession session, PeerStreams full, long micros, Network network) {
        Range run = full.takeRun(micros);
        session.congestion.sentAmidBurst(
                local.bursts().send(run, out -> full.fillBurst(run, out, micros), peer, session.slot, network));
        heartbeatMicros = micros;
    }

    private void prepare(LinkSession session, long micros) {
        session.congestion.carry(
                streams == null && !session.parcelsOut.isFallingBehind() ? TrafficClass.BULK : TrafficClass.PLAY);
        if (session.parcelsIn.owesReceipt()) {
            session.control.send(Frames.encode(session.parcelsIn.receipt()));
        }
        boolean hasNews = streams != null && streams.prepare(session, micros);
        if (hasNews || micros >= session.ackDueMicros()) {
            heartbeatMicros = micros;
        }
    }

    private void measure(LinkSession session, LinkStatus status, long micros) {
        loss = status.lossPermille() / 1_000.0;
        long measured = clock.receive(status.clock(), micros);
        Delay delay = null;
        if (measured != PeerClock.NO_ROUND_TRIP) {
            ClockSample sample = status.clock();
            delay = new Delay(measured, sample.sentMicros() - sample.heldMicros() - sample.echoMicros());
            roundTrip.add(measured);
            session.parcelsOut.resolvedBefore(sample.echoMicros() - roundTrip.reorderingMicros());
        }
        session.congestion.hear(status.ack(), delay, micros);
    }

    /** Writes the next packet with a status. Between active mirrors, parcels are of the mesh's own business, and so go before events. */
    private void compose(LinkSession session, boolean withData, long micros) {
        session.control.fill(frames.clear());
        if (withData) {
            session.parcelsOut.fill(frames, micros);
        }
        if (withData && streams != null) {
            streams.fill(frames, roomBesideStatus(session, streams), micros);
        }
        StreamLabel label = streams == null ? StreamLabel.NONE : streams.label;
        status(session).write(label.write(packet.clear())).raw(frames);
        heartbeatMicros = micros + pulseMicros();
    }

    /** A status is far shorter than its limit, and on a full link the difference is worth measuring. */
    private int roomBesideStatus(LinkSession session, PeerStreams full) {
        return full.hasMoreThan(Frames.MAX_BYTES)
                ? Math.max(
                        Frames.MAX_BYTES,
                        Frames.MAX_BURST_BYTES
                                - status(session).write(packet.clear()).length()
                                - Promise.MAX_GROWTH_BYTES)
                : Frames.MAX_BYTES;
    }

    private LinkStatus status(LinkSession session) {
        return new LinkStatus(
                local.clock().sampleFor(clock),
                session.acknowledge(local.clock().localMicros()),
                session.loss.permille(),
                streams == null ? null : streams.status());
    }

    /** Past half loss, heartbeats quicken, so that ten a second still arrive and a bad link is not taken for a dead one. */
    private long pulseMicros() {
        return (long) (HEARTBEAT_MICROS * Math.max(0.2, Math.min(1, 2 * (1 - loss))));
    }

    private boolean hasData(LinkSession session, long micros) {
        return session.parcelsOut.hasFrames() || (streams != null && streams.hasFrames(micros));
    }
}
