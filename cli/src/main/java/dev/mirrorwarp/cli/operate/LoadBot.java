package dev.mirrorwarp.cli.operate;

import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.protocol.ClientMessage;
import dev.mirrorwarp.wire.protocol.Op;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.io.ByteArrayOutputStream;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * One connection that sends commands and times their answers. Unlike a real client it keeps no rows, and never reconnects or
 * follows a mirror's list of other mirrors, so the load goes only where it was aimed.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A socket's failure reaches the listener.
final class LoadBot implements WebSocket.Listener {
    private static final int MAX_MESSAGE_BYTES = 64 << 20;

    /** Completes when it is in its room with the room's rows, or is lost. */
    final CompletableFuture<Void> arrived = new CompletableFuture<>();

    private final LoadScript script;
    private final LoadStats stats;
    private final ClientMessage.Join join;
    private final RandomGenerator random = new SplittableRandom();
    private final ByteArrayOutputStream parts = new ByteArrayOutputStream();

    /** When each pending command was due, by number. */
    private final NavigableMap<Long, Long> dueNanos = new TreeMap<>();

    private final CompletableFuture<WebSocket> opened = new CompletableFuture<>();
    private CompletableFuture<WebSocket> sending = opened;
    private ServerMessage.@Nullable Welcome welcome;
    private long commands;
    private long applied;
    private long announced;
    private boolean ended;

    LoadBot(LoadScript script, LoadStats stats, String token, String room) {
        this.script = script;
        this.stats = stats;
        join = new ClientMessage.Join(
                token, room, ClientMessage.Mode.JOIN_OR_CREATE, random.nextLong(1L << 53), 1, null);
    }

    /**
     * Sends the next command. Latency counts from when the command was due, so it includes any lag of the load
     * generator.
     */
    synchronized void act(long atNanos) {
        if (ended || welcome == null) {
            return;
        } else if (dueNanos.size() >= ClientMessage.MAX_PENDING) {
            stats.withheld();
            return;
        }
        long number = welcome.nextNumber() + commands;
        send(script.command(welcome.schema(), commands++, number, random));
        dueNanos.put(number, atNanos);
        stats.sent();
    }

    synchronized boolean hasEnded() {
        return ended;
    }

    synchronized boolean isWaiting() {
        return !ended && !dueNanos.isEmpty();
    }

    /** Gives up the seat, and completes once that message is sent. */
    synchronized CompletableFuture<?> leave() {
        if (ended) {
            return CompletableFuture.completedFuture(null);
        }
        ended = true;
        send(new ClientMessage.Leave());
        return sending.thenCompose(socket -> socket.sendClose(WebSocket.NORMAL_CLOSURE, ""))
                .exceptionally(failure -> null);
    }

    synchronized void lose(String why) {
        if (!ended) {
            ended = true;
            stats.lost(why);
            opened.thenAccept(WebSocket::abort);
            arrived.complete(null);
        }
    }

    @Override
    public synchronized void onOpen(WebSocket socket) {
        opened.complete(socket);
        send(join);
        socket.request(Long.MAX_VALUE);
    }

    @Override
    public synchronized @Nullable CompletionStage<?> onBinary(WebSocket socket, ByteBuffer data, boolean last) {
        byte[] part = new byte[data.remaining()];
        data.get(part);
        stats.received(part.length);
        parts.writeBytes(part);
        if (parts.size() > MAX_MESSAGE_BYTES) {
            lose("a message is over 64 MiB");
        } else if (last) {
            ServerMessage message = ServerMessage.decode(Bytes.copyOf(parts.toByteArray()));
            parts.reset();
            if (!ended) {
                take(message, System.nanoTime());
            }
        }
        return null;
    }

    @Override
    public @Nullable CompletionStage<?> onClose(WebSocket socket, int status, String reason) {
        lose("the connection closed with status " + status);
        return null;
    }

    @Override
    public void onError(WebSocket socket, Throwable failure) {
        lose(FailureMessages.causeOf(failure));
    }

    private void take(ServerMessage message, long nowNanos) {
        if (message instanceof ServerMessage.Welcome given) {
            welcome = given;
        } else if (message instanceof ServerMessage.Closed closed) {
            lose(closed.reason() + " " + closed.detail());
        } else if (message instanceof ServerMessage.Update update) {
            update.ops().forEach(op -> take(op, nowNanos));
            // This follows the update's refusals, because a refused command must not count as tentative.
            if (applied > announced) {
                dueNanos.subMap(announced, false, applied, true)
                        .values()
                        .forEach(due -> stats.tentative(nowNanos - due));
                announced = applied;
            }
        }
    }

    private void take(Op op, long nowNanos) {
        if (op instanceof Op.Synced && arrived.complete(null)) {
            stats.joined();
        } else if (op instanceof Op.Applied latest) {
            applied = latest.number();
        } else if (op instanceof Op.Refused refused) {
            Map<Long, Long> those = dueNanos.subMap(refused.first(), true, refused.last(), true);
            those.forEach((number, due) -> stats.refused(refused.reason().name()));
            those.clear();
        } else if (op instanceof Op.Final through) {
            Map<Long, Long> those = dueNanos.headMap(through.number(), true);
            those.forEach((number, due) -> {
                if (number > announced) {
                    stats.tentative(nowNanos - due);
                }
                stats.finalized(nowNanos - due);
            });
            those.clear();
        }
    }

    private void send(ClientMessage message) {
        ByteBuffer bytes = ByteBuffer.wrap(message.encode().toArray());
        sending = sending.thenCompose(socket -> socket.sendBinary(bytes, true));
    }
}
