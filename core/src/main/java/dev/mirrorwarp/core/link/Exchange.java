package dev.mirrorwarp.core.link;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.membership.Progress;
import dev.mirrorwarp.wire.ByteWriter;
import java.util.List;

/** The two streams of events between this mirror and one active peer. They outlast sessions, but not either one's life. */
final class Exchange {
    private final Streams streams;
    private final long id;
    private final long base;
    private final int origin;
    private final Sender sender;
    final Receiver receiver;
    private long promisedCut;
    private Progress reported = Progress.NONE;
    private long peerBacklog;

    Exchange(Streams streams, long id, long startCut, int origin, RoundTrip roundTrip) {
        this.streams = streams;
        this.id = id;
        this.origin = origin;
        base = streams.outbox().lastThrough(startCut);
        sender = new Sender(streams.outbox(), base, roundTrip, streams.counters);
        receiver = new Receiver(
                origin,
                Cuts.micros(startCut),
                streams.links.commandTypes(),
                streams.usesPlaceholders,
                roundTrip,
                streams.inbox);
    }

    int origin() {
        return origin;
    }

    /** Whether a packet's events are for this exchange, and not from before it or after. */
    boolean owns(Status status) {
        return status.stream() != null && status.stream().id() == id;
    }

    void hear(Status status, List<Frame> frames, long micros) {
        Status.OfStream stream = requireNonNull(status.stream());
        peerBacklog = stream.backlog();
        sender.hear(stream.received(), status.lossPermille());
        receiver.begin(stream.base());
        for (Frame frame : frames) {
            if (frame instanceof Frame.Whole whole) {
                receiver.hear(whole, micros);
            } else if (frame instanceof Frame.Hollow hollow) {
                receiver.hear(hollow, micros);
            } else if (frame instanceof Frame.Part part) {
                receiver.hear(part, micros);
            } else if (frame instanceof Frame.Nack nack) {
                sender.hear(nack, micros);
            }
        }
        receiver.hear(stream.promise(), micros);
        streams.inbox.progress(origin, stream.progress());
    }

    /** Queues the requests that are due. Returns whether there is news that must not wait for a heartbeat. */
    boolean prepare(long micros) {
        for (Frame.Nack nack : receiver.requests(micros)) {
            streams.counters.add(Counter.NACKS);
            sender.sendFirst(Frames.encode(nack));
        }
        // Passing a cut and settling one are both on the path to finality.
        return Cuts.reachedAt(streams.gameMicros) > promisedCut
                || streams.progress.settledCut() != reported.settledCut()
                || streams.progress.epoch() != reported.epoch();
    }

    boolean hasFrames(long micros) {
        return sender.hasFrames(micros);
    }

    /** Appends what frames fit, and returns the status that goes with them. */
    Status.OfStream fill(ByteWriter frames, long micros) {
        sender.fill(frames, micros);
        Promise promise = sender.promise(streams.gameMicros);
        promisedCut = Cuts.reachedAt(promise.micros());
        reported = streams.progress;
        return new Status.OfStream(
                id, base, promise, reported, receiver.complete().sequence(), streams.backlog);
    }

    /** How many events the peer has yet to receive from us, or to run. */
    long peerBacklog() {
        return sender.unacknowledged() + peerBacklog;
    }

    long deadlineMicros() {
        return Math.min(sender.deadlineMicros(), receiver.deadlineMicros());
    }
}
