package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.clock.PeerClock;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Everything between this mirror and one peer: turns datagrams into frames, and frames into datagrams. */
final class Link {
    private static final long HEARTBEAT_MICROS = 50_000;

    /** Bounds one flush, so that a long repair does not keep the mirror from listening. */
    private static final int MAX_BURST_PACKETS = 64;

    final Handshake handshake;
    final PeerClock clock;
    final RoundTrip roundTrip = new RoundTrip();

    /** Set while both mirrors are active. */
    @Nullable
    Exchange exchange;

    /** When a sealed packet last came, in any session. */
    long heardMicros = Long.MIN_VALUE / 2;

    /** The share of our packets that the peer says it lost. */
    double loss;

    private final Local local;
    private final ByteWriter frames = new ByteWriter(Frames.MAX_BYTES);
    private final ByteWriter packet = new ByteWriter(Network.MAX_DATAGRAM_BYTES);
    private Peer peer;
    private long heartbeatMicros;

    Link(Local local, String name, int slot) {
        this.local = local;
        peer = new Peer(name, "");
        clock = local.clock().addPeer();
        handshake = new Handshake(local, name, slot);
    }

    String name() {
        return peer.name();
    }

    /** Returns false if the hello is from a second process under the peer's name. */
    boolean greet(Hello hello) throws Dropped {
        long micros = local.clock().localMicros();
        Session before = handshake.session();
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

    void receive(byte[] datagram, int length) throws Dropped {
        Session session = handshake.session();
        if (session == null) {
            throw new Dropped(Counter.DROPPED_UNKNOWN);
        }
        ByteReader in = session.seal.open(datagram, length);
        long micros = local.clock().localMicros();
        session.heardMicros = micros;
        heardMicros = micros;
        session.loss.arrived(session.seal.highestOpened());
        // All is read before any is acted on, so that a packet counts wholly or not at all.
        Status status = Status.read(in);
        List<Frame> arrived = new ArrayList<>();
        while (in.remaining() > 0) {
            arrived.add(Frames.read(in, exchange == null ? 0 : exchange.origin()));
        }

        loss = status.lossPermille() / 1_000.0;
        long measured = clock.receive(status.clock(), micros);
        if (measured != PeerClock.NO_ROUND_TRIP) {
            roundTrip.add(measured);
        }
        if (exchange != null && exchange.owns(status)) {
            exchange.hear(status, arrived, micros);
        }
        for (Frame frame : arrived) {
            if (frame instanceof Frame.Note note) {
                session.courier.hear(note, message -> local.mailbox().receive(name(), message));
            } else if (frame instanceof Frame.Chunk chunk && !local.mailbox().isFull()) {
                session.courier.hear(chunk, message -> local.mailbox().receive(name(), message));
            } else if (frame instanceof Frame.Receipt receipt) {
                session.courier.hear(receipt);
            }
        }
    }

    void flush(Network network) {
        long micros = local.clock().localMicros();
        byte[] hello = handshake.hello(micros);
        if (hello != null) {
            network.send(peer, hello);
        }
        Session session = handshake.session();
        if (session == null) {
            return;
        }
        session.courier.prepare(micros, roundTrip.retryMicros());
        if (exchange != null && exchange.prepare(micros)) {
            heartbeatMicros = micros;
        }
        for (int sent = 0; sent < MAX_BURST_PACKETS && hasPacket(session, micros); sent++) {
            session.courier.fill(frames.clear());
            Status.OfStream stream = exchange == null ? null : exchange.fill(frames, micros);
            Status status = new Status(local.clock().sampleFor(clock), session.loss.permille(), stream);
            network.send(peer, session.seal.seal(status.write(packet.clear()).raw(frames)));
            heartbeatMicros = micros + pulseMicros();
        }
    }

    long deadlineMicros() {
        Session session = handshake.session();
        if (session == null) {
            return handshake.deadlineMicros();
        }
        long sending = Math.min(
                session.courier.deadlineMicros(), exchange == null ? Long.MAX_VALUE : exchange.deadlineMicros());
        return Math.min(handshake.deadlineMicros(), Math.min(heartbeatMicros, sending));
    }

    /** Past half loss, heartbeats quicken, so that ten a second still arrive and a bad link is not taken for a dead one. */
    private long pulseMicros() {
        return (long) (HEARTBEAT_MICROS * Math.max(0.2, Math.min(1, 2 * (1 - loss))));
    }

    private boolean hasPacket(Session session, long micros) {
        return micros >= heartbeatMicros
                || session.courier.hasFrames()
                || (exchange != null && exchange.hasFrames(micros));
    }
}
