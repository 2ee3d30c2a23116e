package dev.mirrorwarp.cli.demo;

import java.io.Closeable;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Copies one socket's bytes to another, late and in order. {@link #read} and {@link #write} each need a thread until the end. */
final class DelayedPipe {
    private static final int CHUNK_BYTES = 8_192;

    /** With this many on their way, it stops reading, and TCP slows the sender. */
    private static final int MAX_CHUNKS = 512;

    /** One without bytes is the end. */
    private static final class Chunk {
        final byte[] bytes;
        final long dueNanos;

        Chunk(byte[] bytes, Duration delay) {
            this.bytes = bytes;
            dueNanos = System.nanoTime() + delay.toNanos();
        }
    }

    private final Socket from;
    private final Socket to;
    private final Supplier<Duration> delay;
    private final BlockingQueue<Chunk> onTheWay = new ArrayBlockingQueue<>(MAX_CHUNKS);

    DelayedPipe(Socket from, Socket to, Supplier<Duration> delay) {
        this.from = from;
        this.to = to;
        this.delay = delay;
    }

    static void closeQuietly(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            // It is of no more use either way.
        }
    }

    void read() {
        byte[] buffer = new byte[CHUNK_BYTES];
        try {
            int length;
            do {
                length = receive(buffer);
                onTheWay.put(new Chunk(Arrays.copyOf(buffer, length), delay.get()));
            } while (length > 0);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Closes the receiver's socket once the end has reached it. */
    void write() {
        try {
            Chunk chunk;
            do {
                chunk = onTheWay.take();
                // Thread.sleep would round to whole milliseconds.
                while (chunk.dueNanos - System.nanoTime() > 0) {
                    LockSupport.parkNanos(chunk.dueNanos - System.nanoTime());
                }
                send(chunk.bytes);
            } while (chunk.bytes.length > 0);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            closeQuietly(to);
        }
    }

    /** Returns 0 at the end, however that came. */
    private int receive(byte[] buffer) {
        try {
            return Math.max(0, from.getInputStream().read(buffer));
        } catch (IOException e) {
            return 0;
        }
    }

    private void send(byte[] bytes) {
        try {
            to.getOutputStream().write(bytes);
        } catch (IOException e) {
            // The pipe the other way now ends, and closes the sender. Until then this one drains, so that its reader is
            // not stuck.
            closeQuietly(to);
        }
    }
}
