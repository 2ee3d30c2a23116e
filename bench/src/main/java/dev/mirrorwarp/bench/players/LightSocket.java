package dev.mirrorwarp.bench.players;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.mirrorwarp.bench.harness.Trial;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * A minimal WebSocket client for loopback, which has no thread and reads only when asked. A library's client would use
 * more CPU than the server under test. It would also make that server pay for waking it, which no remote player does.
 */
public final class LightSocket implements AutoCloseable {
    /** Holds a few updates of a room with hundreds of players. */
    public static final int LARGE_BUFFER_BYTES = 96 << 10;

    private static final int LAST_FRAME = 0x80;
    private static final int MASKED = 0x80;
    private static final int BINARY = 2;
    private static final int CLOSE = 8;
    private static final int PING = 9;
    private static final int PONG = 10;
    private static final int MAX_SHORT_LENGTH = 125;
    private static final int MAX_SENT_BYTES = 248;
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(30);

    private final SocketChannel channel;
    private final ByteBuffer in;
    private final ByteBuffer out = ByteBuffer.allocateDirect(256);
    private long bytesReceived;
    private long messagesReceived;

    public LightSocket(int port, String path) throws IOException {
        this(port, path, LARGE_BUFFER_BYTES);
    }

    /** @param bufferBytes the most that one read takes in. It must be more than the longest message */
    public LightSocket(int port, String path, int bufferBytes) throws IOException {
        in = ByteBuffer.allocateDirect(bufferBytes);
        channel = SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
        channel.write(US_ASCII.encode(String.join(
                "\r\n",
                "GET " + path + " HTTP/1.1",
                "Host: 127.0.0.1:" + port,
                "Connection: Upgrade",
                "Upgrade: websocket",
                "Sec-WebSocket-Version: 13",
                "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
                "\r\n")));
        String response = "";
        while (!response.contains("\r\n\r\n")) {
            Trial.check(channel.read(in) > 0, "the server hung up");
            response = US_ASCII.decode(in.duplicate().flip()).toString();
        }
        Trial.check(response.startsWith("HTTP/1.1 101"), response);
        in.flip().position(response.indexOf("\r\n\r\n") + 4).compact();
        channel.configureBlocking(false);
    }

    /** Sends a short message, unless the server has closed the connection. */
    public void send(byte[] message) {
        send(BINARY, ByteBuffer.wrap(message));
    }

    /** Hands over the messages that have arrived. Each is valid only during its call. */
    public void read(Consumer<ByteBuffer> reader) {
        try {
            int count = channel.isOpen() ? channel.read(in) : -1;
            if (count < 0) {
                close();
                return;
            }
            bytesReceived += count;
        } catch (IOException reset) {
            close();
            return;
        }
        in.flip();
        for (boolean whole = true; whole; ) {
            whole = readFrame(reader);
        }
        Trial.check(in.compact().hasRemaining(), "a message is too long for a light socket");
    }

    /** Waits for the server's first message, and drops any that came with it. */
    public byte[] awaitFirst() {
        List<byte[]> messages = new ArrayList<>();
        for (long start = System.nanoTime(); ; LockSupport.parkNanos(100_000)) {
            read(message -> messages.add(copyOf(message)));
            if (!messages.isEmpty()) {
                return messages.get(0);
            }
            Trial.check(isOpen() && System.nanoTime() - start < PATIENCE_NANOS, "the server did not answer");
        }
    }

    public static byte[] copyOf(ByteBuffer message) {
        byte[] bytes = new byte[message.remaining()];
        message.get(bytes);
        return bytes;
    }

    public boolean isOpen() {
        return channel.isOpen();
    }

    /** With WebSocket's framing, but without TCP's. */
    public long bytesReceived() {
        return bytesReceived;
    }

    public long messagesReceived() {
        return messagesReceived;
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns false, and leaves the buffer as it was, unless a whole frame is there. */
    private boolean readFrame(Consumer<ByteBuffer> reader) {
        int start = in.position();
        if (in.remaining() < 2) {
            return false;
        }
        int length = in.get(start + 1);
        int header = length <= MAX_SHORT_LENGTH ? 2 : length == MAX_SHORT_LENGTH + 1 ? 4 : 10;
        if (in.remaining() < header) {
            return false;
        }
        length = header == 2 ? length : header == 4 ? in.getChar(start + 2) : (int) in.getLong(start + 2);
        if (in.remaining() < header + length) {
            return false;
        }
        ByteBuffer payload = in.slice(start + header, length);
        in.position(start + header + length);
        switch (Byte.toUnsignedInt(in.get(start)) ^ LAST_FRAME) {
            case BINARY -> {
                messagesReceived++;
                reader.accept(payload);
            }
            case PING -> send(PONG, payload);
            case CLOSE -> close();
            default -> throw new IllegalStateException("the server sent text or a fragment");
        }
        return true;
    }

    private void send(int kind, ByteBuffer payload) {
        int length = payload.remaining();
        Trial.check(length <= MAX_SENT_BYTES, "a message is too long for a light socket");
        // Servers skip the unmasking for a mask of zeros.
        byte mask = 0x5A;
        out.clear().put((byte) (LAST_FRAME | kind)).put((byte) (MASKED | Math.min(length, MAX_SHORT_LENGTH + 1)));
        if (length > MAX_SHORT_LENGTH) {
            out.putChar((char) length);
        }
        out.put(mask).put(mask).put(mask).put(mask);
        while (payload.hasRemaining()) {
            out.put((byte) (payload.get() ^ mask));
        }
        try {
            for (out.flip(); out.hasRemaining() && isOpen(); ) {
                channel.write(out);
            }
        } catch (IOException reset) {
            close();
        }
    }
}
