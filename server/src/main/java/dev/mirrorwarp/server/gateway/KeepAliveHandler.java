package dev.mirrorwarp.server.gateway;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.wire.protocol.Farewell;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Pings a WebSocket, handles its control frames, and closes it when it falls silent. Pings are used because a hidden
 * browser tab runs hardly any timers, but the browser still answers pings for it.
 */
final class KeepAliveHandler extends ChannelInboundHandlerAdapter {
    private static final int BEATS_PER_TIMEOUT = 3;

    /** Limits pings, pongs and fragments, which the mirror's own rate limit never sees. */
    private static final int MAX_EXTRA_FRAMES_PER_BEAT = 2_000;

    private final PlayerSocket socket;
    private final long beatMillis;
    private @Nullable Future<?> timer;
    private int silentBeats;
    private int extraFrames;

    KeepAliveHandler(PlayerSocket socket, Duration timeout) {
        this.socket = socket;
        beatMillis = timeout.toMillis() / BEATS_PER_TIMEOUT;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        // A fixed delay and not a fixed rate: after a pause of this process, the missed ticks would all fire at once.
        timer = context.executor().scheduleWithFixedDelay(this::beat, beatMillis, beatMillis, TimeUnit.MILLISECONDS);
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        requireNonNull(timer).cancel(false);
    }

    private void beat() {
        extraFrames = 0;
        if (++silentBeats > BEATS_PER_TIMEOUT) {
            socket.dismiss(Farewell.TOO_SLOW, "the client answered no ping");
        } else if (silentBeats > 1) {
            socket.write(new PingWebSocketFrame());
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        silentBeats = 0;
        if (!(message instanceof BinaryWebSocketFrame) && ++extraFrames > MAX_EXTRA_FRAMES_PER_BEAT) {
            socket.dismiss(Farewell.FLOODING, "too many pings or fragments");
        }
        if (message instanceof PingWebSocketFrame ping && socket.isWritable()) {
            socket.write(new PongWebSocketFrame(ping.content()));
        } else if (message instanceof PingWebSocketFrame || message instanceof PongWebSocketFrame) {
            ((WebSocketFrame) message).release();
        } else if (message instanceof CloseWebSocketFrame close) {
            close.release();
            socket.hangUp();
        } else {
            context.fireChannelRead(message);
        }
    }
}
