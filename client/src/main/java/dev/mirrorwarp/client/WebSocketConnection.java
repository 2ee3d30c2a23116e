package dev.mirrorwarp.client;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.client.Connection;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One WebSocket. Its owner calls it under the driver's lock, and it calls back on the HTTP client's threads. */
final class WebSocketConnection implements Connection, WebSocket.Listener {
    /**
     * Larger than all the effects that a home keeps for a resuming client, since they might all come in one message.
     */
    private static final int MAX_MESSAGE_BYTES = 64 << 20;

    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
    private static final long LINGER_SECONDS = 2;
    private static final long KEEP_ALIVE_NANOS = 1_000_000_000;

    private final PlayerDriver driver;
    private final HttpClient http;
    private final Executor executor;
    private final CompletableFuture<WebSocket> opened = new CompletableFuture<>();

    /** A WebSocket takes one message at a time. The limit on pending commands bounds this chain. */
    private CompletableFuture<WebSocket> sent = opened;

    private ByteArrayOutputStream parts = new ByteArrayOutputStream();
    private volatile @Nullable URI uri;
    private @Nullable UdpPath datagrams;
    private long writtenNanos;

    WebSocketConnection(PlayerDriver driver, HttpClient http, Executor executor) {
        this.driver = driver;
        this.http = http;
        this.executor = executor;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failure goes to the player.
    void connect(Supplier<URI> address) {
        CompletableFuture.supplyAsync(address, executor)
                .thenCompose(resolved -> {
                    uri = resolved;
                    return http.newWebSocketBuilder()
                            .connectTimeout(CONNECT_TIMEOUT)
                            .buildAsync(resolved, this);
                })
                .whenCompleteAsync(
                        (socket, failure) -> {
                            if (failure != null) {
                                fail(failure);
                            }
                        },
                        executor);
    }

    @Override
    public void send(Bytes message) {
        writtenNanos = System.nanoTime();
        sent = sent.thenCompose(socket -> socket.sendBinary(ByteBuffer.wrap(message.toArray()), true));
    }

    @Override
    public void openDatagrams(ServerMessage.Ticket ticket) {
        URI home = requireNonNull(uri);
        // Datagrams would go round a proxy, and show the address that it hides.
        if (!SocketUrls.isProxied(home, http)) {
            datagrams = new UdpPath(
                    ticket,
                    home,
                    executor,
                    datagram -> driver.report((logic, now) -> logic.receivedDatagram(this, datagram, now)));
        }
    }

    @Override
    public void sendDatagram(Bytes datagram) {
        if (datagrams == null) {
            return;
        }
        // The home takes datagrams beside a silent WebSocket for a sign that TCP has died.
        if (System.nanoTime() - writtenNanos >= KEEP_ALIVE_NANOS) {
            writtenNanos = System.nanoTime();
            sent = sent.thenCompose(socket -> socket.sendPong(ByteBuffer.allocate(0)));
        }
        datagrams.send(datagram);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Whether or not the goodbye gets through, the socket is let go.
    public void close() {
        if (datagrams != null) {
            datagrams.close();
        }
        sent = sent.thenCompose(socket -> socket.sendClose(WebSocket.NORMAL_CLOSURE, ""));
        if (opened.isDone()) {
            driver.closing(sent);
        }
        opened.thenAcceptAsync(
                WebSocket::abort, CompletableFuture.delayedExecutor(LINGER_SECONDS, TimeUnit.SECONDS, Runnable::run));
    }

    @Override
    public void onOpen(WebSocket socket) {
        driver.report((logic, now) -> {
            opened.complete(socket);
            logic.opened(this, now);
        });
        socket.request(Long.MAX_VALUE);
    }

    @Override
    public @Nullable CompletionStage<?> onBinary(WebSocket socket, ByteBuffer data, boolean last) {
        byte[] part = new byte[data.remaining()];
        data.get(part);
        if (parts.size() + part.length > MAX_MESSAGE_BYTES) {
            socket.abort();
            fail(new IOException("a message is over " + MAX_MESSAGE_BYTES + " bytes"));
        } else if (!last) {
            parts.writeBytes(part);
            driver.report((logic, now) -> logic.receiving(this, now));
        } else {
            Bytes message = Bytes.copyOf(parts.size() == 0 ? part : joinedWith(part));
            driver.report((logic, now) -> logic.received(this, message, now));
        }
        return null;
    }

    @Override
    public @Nullable CompletionStage<?> onClose(WebSocket socket, int status, String reason) {
        driver.report((logic, now) ->
                logic.closed(this, ("the connection closed with status " + status + " " + reason).strip(), now));
        return null;
    }

    @Override
    public void onError(WebSocket socket, Throwable failure) {
        fail(failure);
    }

    private byte[] joinedWith(byte[] last) {
        parts.writeBytes(last);
        byte[] whole = parts.toByteArray();
        parts = new ByteArrayOutputStream();
        return whole;
    }

    private void fail(Throwable failure) {
        Throwable cause = failure instanceof CompletionException
                ? Objects.requireNonNullElse(failure.getCause(), failure)
                : failure;
        String text = cause instanceof WebSocketHandshakeException refused
                ? "the handshake got HTTP status " + refused.getResponse().statusCode()
                : cause.toString();
        driver.report((logic, now) -> logic.closed(this, text, now));
    }
}
