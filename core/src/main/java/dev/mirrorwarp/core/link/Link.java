package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.clock.PeerClock;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.membership.Progress;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/** Everything between this mirror and one peer: turns datagrams into frames, and frames into datagrams. */
final class Link {
    private static final long HEARTBEAT_MICROS = 50_000;

    /** Bounds one flush, so that a long repair does not keep the mirror from listening. */
    private static final int MAX_BURST_PACKETS = 64;

    private final Local local;
    private final int peer;
    private final PeerClock peerClock;
    private final RoundTrip roundTrip = new RoundTrip();
    private final LossMeter loss = new LossMeter();
    private final ByteWriter frames = new ByteWriter(Frames.MAX_BYTES);
    private final ByteWriter packet = new ByteWriter(Network.MAX_DATAGRAM_BYTES);
    private final Sender sender;
    final Handshake handshake;
    final Receiver receiver;

    private long heartbeatMicros;
    private long promisedCut;
    private long reportedCut;
    private long peerBacklog;

    Link(Local local, int peer, RandomGenerator entropy) {
        this.local = local;
        this.peer = peer;
        peerClock = local.clock().addPeer();
        handshake = new Handshake(local, peer, entropy);
        sender = new Sender(local.outbox(), roundTrip, local.counters());
        receiver = new Receiver(peer, local.usesPlaceholders(), roundTrip, local.inbox());
    }

    void receive(byte[] datagram, int length) throws Dropped {
        Seal seal = handshake.seal();
        if (seal == null) {
            throw new Dropped(Counter.DROPPED_UNKNOWN);
        }
        ByteReader in = seal.open(datagram, length);
        loss.arrived(seal.highestOpened());
        // All is read before any is acted on, so that a packet counts wholly or not at all.
        Status status = Status.read(in);
        List<Frame> arrived = new ArrayList<>();
        while (in.remaining() > 0) {
            arrived.add(Frames.read(in, peer));
        }

        long micros = local.clock().localMicros();
        long measured = peerClock.receive(status.clock(), micros);
        if (measured != PeerClock.NO_ROUND_TRIP) {
            roundTrip.add(measured);
        }
        peerBacklog = status.backlog();
        sender.hear(status);
        arrived.forEach(frame -> dispatch(frame, micros));
        receiver.hear(status.promise(), micros);
        local.inbox().progress(peer, status.progress());
    }

    private void dispatch(Frame frame, long micros) {
        if (frame instanceof Frame.Whole whole) {
            receiver.hear(whole, micros);
        } else if (frame instanceof Frame.Hollow hollow) {
            receiver.hear(hollow, micros);
        } else if (frame instanceof Frame.Part part) {
            receiver.hear(part, micros);
        } else {
            sender.hear((Frame.Nack) frame, micros);
        }
    }

    void flush(long gameMicros, Progress progress, long backlog, Network network) {
        long micros = local.clock().localMicros();
        handshake.flush(micros, network);
        Seal seal = handshake.seal();
        if (seal == null) {
            return;
        }
        for (Frame.Nack nack : receiver.requests(micros)) {
            local.counters().add(Counter.NACKS);
            sender.sendFirst(Frames.encode(nack));
        }
        // Passing a cut and settling one are on the path to finality, so neither waits for a heartbeat.
        if (Cuts.reachedAt(gameMicros) > promisedCut || progress.settledCut() > reportedCut) {
            heartbeatMicros = micros;
        }
        for (int sent = 0;
                sent < MAX_BURST_PACKETS && (micros >= heartbeatMicros || sender.hasFrames(micros));
                sent++) {
            sender.fill(frames.clear(), micros);
            Status status = new Status(
                    local.clock().sampleFor(peerClock),
                    sender.promise(gameMicros),
                    progress,
                    receiver.complete().sequence(),
                    backlog,
                    loss.permille());
            network.send(peer, seal.seal(status.write(packet.clear()).raw(frames)));
            promisedCut = Cuts.reachedAt(status.promise().micros());
            reportedCut = progress.settledCut();
            heartbeatMicros = micros + HEARTBEAT_MICROS;
        }
    }

    /** How many events the peer has yet to receive from us, or to run. */
    long peerBacklog() {
        return sender.unacknowledged() + peerBacklog;
    }

    long deadlineMicros() {
        if (handshake.seal() == null) {
            return handshake.deadlineMicros();
        }
        long stream = Math.min(sender.deadlineMicros(), receiver.deadlineMicros());
        return Math.min(handshake.deadlineMicros(), Math.min(heartbeatMicros, stream));
    }
}
