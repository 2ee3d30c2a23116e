package dev.mirrorwarp.core.link;

import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.NavigableMap;
import java.util.Queue;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Carries a session's messages that are not events. A note arrives once at most; on a lossy link it rides on the
 * next few packets too, or Raft would never keep a leader there. A parcel arrives once and in order, whatever its size: it
 * goes in chunks, each sent again until it is acknowledged, and paced so that a snapshot does not flood the link.
 */
final class ControlChannel {
    private static final class Unacknowledged {
        final Bytes frame;
        long dueMicros;

        Unacknowledged(Bytes frame) {
            this.frame = frame;
        }
    }

    private record Echo(Bytes frame, int left) {}

    private static final int CHUNK_BYTES = Frames.MAX_BYTES - 16;
    private static final int WINDOW_CHUNKS = 1_024;
    private static final int BURST_CHUNKS = 16;
    private static final long BURST_MICROS = 2_000;

    /** The pace, one chunk at a time, once a whole window has gone unanswered. The peer is most likely dead. */
    private static final long PROBE_MICROS = 250_000;

    /** A note is repeated until the chance of losing every copy is below this. */
    private static final double RESIDUAL_LOSS = 0.05;

    private static final int MAX_COPIES = 8;
    private static final int MAX_ECHOES = 16;

    private final Deque<Bytes> ready = new ArrayDeque<>();
    private final Queue<Echo> echoes = new ArrayDeque<>();
    private final ReplayWindow notesHeard = new ReplayWindow();
    private long notes;

    private final Queue<Frame.Chunk> unsent = new ArrayDeque<>();
    private final NavigableMap<Long, Unacknowledged> inFlight = new TreeMap<>();
    private long numbered;
    private int unanswered;
    private long nextBurstMicros;

    /** No chunk in flight is due before this. */
    private long dueMicros = Long.MAX_VALUE;

    private final NavigableMap<Long, Frame.Chunk> early = new TreeMap<>();
    private ByteWriter parcel = new ByteWriter();
    private long received;
    private boolean owesReceipt;

    /** Sends a message that will be repeated if it matters. One that fits no datagram goes as a parcel, if there is room. */
    void note(Bytes message, double loss) {
        if (message.length() <= CHUNK_BYTES) {
            Bytes frame = Frames.encode(new Frame.Note(++notes, message));
            ready.add(frame);
            int copies = LossMeter.copiesFor(loss, RESIDUAL_LOSS, MAX_COPIES);
            if (copies > 0) {
                echoes.add(new Echo(frame, copies));
            }
            if (echoes.size() > MAX_ECHOES) {
                echoes.remove();
            }
        } else if (unsent.size() < WINDOW_CHUNKS) {
            parcel(message);
        }
    }

    void parcel(Bytes message) {
        for (int from = 0; from < message.length(); from += CHUNK_BYTES) {
            int to = Math.min(message.length(), from + CHUNK_BYTES);
            unsent.add(new Frame.Chunk(++numbered, to == message.length(), message.slice(from, to)));
        }
    }

    /** About how much waits to be sent for the first time. */
    long backlogBytes() {
        return (long) unsent.size() * CHUNK_BYTES;
    }

    void hear(Frame.Note note, Consumer<Bytes> delivery) {
        if (notesHeard.admit(note.number())) {
            delivery.accept(note.message());
        }
    }

    void hear(Frame.Chunk chunk, Consumer<Bytes> delivery) {
        owesReceipt = true;
        if (chunk.number() > received && chunk.number() <= received + WINDOW_CHUNKS) {
            early.put(chunk.number(), chunk);
        }
        for (Frame.Chunk next = early.remove(received + 1); next != null; next = early.remove(received + 1)) {
            received++;
            parcel.raw(next.slice());
            if (next.last()) {
                Bytes message = parcel.toBytes();
                parcel = new ByteWriter();
                delivery.accept(message);
            }
        }
    }

    void hear(Frame.Receipt receipt) {
        unanswered = 0;
        inFlight.headMap(receipt.through(), true).clear();
        BitSet.valueOf(receipt.beyond().toArray()).stream()
                .forEach(offset -> inFlight.remove(receipt.through() + 1 + offset));
    }

    /** Chooses what to send now. */
    void prepare(long micros, long retryMicros) {
        if (owesReceipt) {
            owesReceipt = false;
            BitSet beyond = new BitSet();
            early.keySet().forEach(number -> beyond.set((int) (number - received - 1)));
            ready.add(Frames.encode(new Frame.Receipt(received, Bytes.copyOf(beyond.toByteArray()))));
        }
        if (micros < burstMicros()) {
            return;
        }
        while (hasRoom()) {
            Frame.Chunk chunk = unsent.remove();
            inFlight.put(chunk.number(), new Unacknowledged(Frames.encode(chunk)));
        }
        boolean probing = unanswered >= WINDOW_CHUNKS;
        int room = probing ? 1 : BURST_CHUNKS;
        for (Unacknowledged chunk : inFlight.values()) {
            if (chunk.dueMicros <= micros && room-- > 0) {
                unanswered++;
                ready.add(chunk.frame);
                chunk.dueMicros = micros + retryMicros;
            }
        }
        nextBurstMicros = micros + (probing ? PROBE_MICROS : BURST_MICROS);
        dueMicros = inFlight.values().stream()
                .mapToLong(chunk -> chunk.dueMicros)
                .min()
                .orElse(Long.MAX_VALUE);
    }

    boolean hasFrames() {
        return !ready.isEmpty();
    }

    /** Appends as many frames as fit one packet. */
    void fill(ByteWriter out) {
        // A copy in the same packet as its original would be lost with it.
        if (ready.isEmpty()) {
            echo(out);
        }
        while (!ready.isEmpty() && out.length() + ready.element().length() <= Frames.MAX_BYTES) {
            out.raw(ready.remove());
        }
    }

    long deadlineMicros() {
        return owesReceipt || !ready.isEmpty() ? 0 : burstMicros();
    }

    private void echo(ByteWriter out) {
        for (int left = echoes.size();
                left > 0 && out.length() + echoes.element().frame.length() <= Frames.MAX_BYTES;
                left--) {
            Echo echo = echoes.remove();
            out.raw(echo.frame);
            if (echo.left > 1) {
                echoes.add(new Echo(echo.frame, echo.left - 1));
            }
        }
    }

    private long burstMicros() {
        return hasRoom() ? nextBurstMicros : Math.max(nextBurstMicros, dueMicros);
    }

    private boolean hasRoom() {
        return !unsent.isEmpty()
                && (inFlight.isEmpty() ? unsent.element().number() : inFlight.firstKey()) + WINDOW_CHUNKS
                        > unsent.element().number();
    }
}
