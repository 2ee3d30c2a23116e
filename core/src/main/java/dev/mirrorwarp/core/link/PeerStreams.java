package dev.mirrorwarp.core.link;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.wire.ByteWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The two streams of events between this mirror and one active peer. They outlast sessions, but not either one's incarnation. */
final class PeerStreams {
    /** A peer hears of its events in such steps at least, or its admission would close between two heartbeats. */
    private static final int ACKNOWLEDGED_EVENTS = 128;

    /** An event that has waited this long for the link is not worth its bytes, if it is superseded. */
    private static final long STALE_MICROS = 100_000;

    /** Admission closes once the link has this much to send. */
    private static final long BACKLOG_MICROS = 400_000;

    private static final long MIN_BACKLOG_BYTES = 16 << 10;
    private static final long MIN_STAMPED_BYTES = 96 << 10;
    private static final long LARGEST_EVENT_BYTES = 64 << 10;

    private final Streams streams;
    final StreamLabel label;
    private final StreamPeer self;
    private final StreamPeer peer;
    private final Sender sender;
    final Receiver receiver;
    // A packet amid a burst has no label, so it means something only after one that has.
    private boolean hasSentLabel;
    private boolean hasHeardLabel;

    private long promisedCut;
    private CutProgress reported = CutProgress.NONE;
    private long reportedSeen;
    private long reportedBacklog;
    private long peerBacklog;
    private long maxBacklogBytes = Long.MAX_VALUE;
    private long maxStampedBytes = MIN_STAMPED_BYTES;

    PeerStreams(Streams streams, StreamPeer self, StreamPeer peer, long startCut, RoundTrip roundTrip) {
        this.streams = streams;

        this.self = self;
        this.peer = peer;
        label = new StreamLabel(
                Math.max(self.sinceEpoch(), peer.sinceEpoch()), streams.outbox().lastThrough(startCut));
        sender = new Sender(streams.outbox(), label.base(), roundTrip, streams.counters);
        receiver = new Receiver(
                peer.number(),
                Cuts.micros(startCut),
                streams.links.commandTypes(),
                streams.usesPlaceholders,
                roundTrip,
                streams.inbox);
    }

    int origin() {
        return peer.number();
    }

    /** Whether a packet's events are for these two streams, and not from before them or after. */
    boolean owns(StreamLabel theirs) {
        return theirs.stream() == label.stream();
    }

    void hear(StreamLabel theirs, List<Frame> frames, LinkStatus status, long micros) {
        hasHeardLabel = true;
        receiver.begin(theirs.base());
        hear(frames, micros);
        // After the frames, which its promise covers.
        hear(status, micros);
    }

    /** {@code sinceEpoch} tells the sender's incarnation from its others. Returns false if the frames are not of this stream. */
    boolean hearBurst(long sinceEpoch, List<Frame> frames, long micros) {
        boolean isOurs = hasHeardLabel && sinceEpoch == peer.sinceEpoch();
        if (isOurs) {
            hear(frames, micros);
        }
        return isOurs;
    }

    private void hear(List<Frame> frames, long micros) {
        for (Frame frame : frames) {
            if (frame instanceof EncodedEvent event) {
                receiver.hear(event, micros);
            } else if (frame instanceof Frame.Hollow hollow) {
                receiver.hear(hollow, micros);
            } else if (frame instanceof Frame.Part part) {
                receiver.hear(part, micros);
            } else if (frame instanceof Frame.Nack nack) {
                sender.hear(nack, micros);
            } else if (frame instanceof Frame.PartsHeld held) {
                sender.hear(held);
            }
        }
    }

    private void hear(LinkStatus status, long micros) {
        LinkStatus.OfStream stream = requireNonNull(status.stream());
        peerBacklog = stream.backlog();
        sender.hear(stream.received(), stream.seen(), status.lossPermille());
        receiver.hear(stream.promise(), micros);
        streams.inbox.progress(origin(), stream.progress());
    }

    /** Queues the requests that are due. Returns whether there is news that must not wait for a heartbeat. */
    boolean prepare(LinkSession session, long micros) {
        boolean hasSpare = session.congestion.hasSpare(micros);
        sender.prepare(
                hasSpare,
                hasSpare || !streams.usesPlaceholders.getAsBoolean()
                        ? Long.MIN_VALUE
                        : streams.gameMicros - STALE_MICROS);
        maxBacklogBytes = Math.max(MIN_BACKLOG_BYTES, session.congestion.bytesIn(BACKLOG_MICROS, micros));
        maxStampedBytes = maxBacklogBytes == Long.MAX_VALUE
                ? Long.MAX_VALUE
                : Math.min(maxBacklogBytes, Math.max(MIN_STAMPED_BYTES, session.congestion.windowBytes() / 2));
        List<Frame.Nack> nacks = receiver.requests(micros);
        if (!nacks.isEmpty()) {
            receiver.partsHeld().forEach(held -> session.control.send(Frames.encode(held)));
            nacks.forEach(nack -> session.control.send(Frames.encode(nack)));
            streams.counters.add(Counter.NACKS, nacks.size());
        }
        // Passing a cut and settling one are both on the path to finality.
        return Cuts.reachedAt(sender.promise(streams.gameMicros).micros()) > promisedCut
                || streams.progress.settledCut() != reported.settledCut()
                || streams.progress.epoch() != reported.epoch()
                || receiver.seen() - reportedSeen >= ACKNOWLEDGED_EVENTS
                || reportedBacklog - streams.backlog >= ACKNOWLEDGED_EVENTS;
    }

    boolean hasFrames(long micros) {
        return sender.hasFrames(micros);
    }

    /** Whether the next packet will be full, and not the last. */
    boolean hasBurst() {
        return hasSentLabel && sender.hasMoreThan(Frames.MAX_BURST_BYTES);
    }

    /** Chooses the new events for a packet that is amid a burst. Returns null if it has to hold something else. */
    @Nullable
    Range takeRun(long micros) {
        return sender.takeRun(Frames.MAX_BURST_BYTES, micros);
    }

    /** Writes such a packet, given what {@link #takeRun} returned. */
    void fillBurst(@Nullable Range run, ByteWriter out, long micros) {
        out.unsigned(self.sinceEpoch());
        if (run == null) {
            sender.fill(out, out.length() + Frames.MAX_BURST_BYTES, micros);
        } else {
            streams.outbox().copy(run, out);
        }
    }

    /** Whether the events that are yet to be sent once are longer than this. */
    boolean hasMoreThan(int bytes) {
        return sender.hasMoreThan(bytes);
    }

    /** Appends frames, up to a length. */
    void fill(ByteWriter frames, int length, long micros) {
        sender.fill(frames, length, micros);
    }

    /** What to say after the frames so far. */
    LinkStatus.OfStream status() {
        Promise promise = sender.promise(streams.gameMicros);
        promisedCut = Cuts.reachedAt(promise.micros());
        // Before the peer has the stream, it drops the label too.
        hasSentLabel = hasHeardLabel;
        reported = streams.progress;
        reportedSeen = receiver.seen();
        reportedBacklog = streams.backlog;
        return new LinkStatus.OfStream(
                promise, reported, receiver.complete().sequence(), reportedSeen, reportedBacklog);
    }

    /** See {@link Streams#fullLink}. */
    boolean isFull(long waitingBytes, long recentBytes) {
        long backlogBytes = sender.backlogBytes() + waitingBytes;
        // What is kept for the rooms that send little has to outlast one largest command of the others.
        return recentBytes > maxBacklogBytes / 8
                ? backlogBytes >= maxBacklogBytes
                : (backlogBytes - LARGEST_EVENT_BYTES) / 2 >= maxBacklogBytes;
    }

    /** See {@link Streams#takesBurst}. */
    boolean takesBurst(long bytes) {
        return bytes <= maxStampedBytes / 8 || sender.backlogBytes() < maxStampedBytes;
    }

    long outstanding() {
        return sender.unacknowledged() + peerBacklog;
    }

    long overdue(long gameMicros) {
        return sender.overdue(gameMicros) + peerBacklog;
    }

    /** When it next has an event to send. */
    long sendingMicros() {
        return sender.deadlineMicros();
    }
}
