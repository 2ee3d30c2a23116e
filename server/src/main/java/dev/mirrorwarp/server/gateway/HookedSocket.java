package dev.mirrorwarp.server.gateway;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.wire.Bytes;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import org.jspecify.annotations.Nullable;

/** A player's WebSocket that goes to {@link Hooks.Sockets}, and not to the mirror. */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails ends the connection.
final class HookedSocket extends SimpleChannelInboundHandler<WebSocketFrame> implements Hooks.Socket {
    /** A client that leaves this much unread is dropped. */
    private static final int MAX_UNSENT_BYTES = 64 << 20;

    private final Channel channel;
    private Hooks.@Nullable Socket hook;

    private HookedSocket(Channel channel) {
        this.channel = channel;
    }

    /** Returns false if the hook turns the connection away. */
    static boolean accept(Channel channel, FullHttpRequest request, Hooks.Sockets hooks) {
        HookedSocket socket = new HookedSocket(channel);
        Hooks.Socket hook = hooks.open(request.headers().get(HttpHeaderNames.COOKIE, ""), socket);
        if (hook == null) {
            return false;
        }
        socket.hook = hook;
        channel.closeFuture().addListener(closed -> hook.close());
        channel.pipeline().remove(HttpRequestHandler.class);
        channel.pipeline().addLast(new WebSocketFrameAggregator(WebSocketRegistry.MAX_MESSAGE_BYTES), socket);
        new WebSocketServerHandshaker13(Gateway.PATH, null, false, WebSocketRegistry.MAX_MESSAGE_BYTES)
                .handshake(channel, request);
        return true;
    }

    @Override
    public void send(Bytes message) {
        if (channel.bytesBeforeWritable() > MAX_UNSENT_BYTES) {
            close();
        } else {
            channel.writeAndFlush(new BinaryWebSocketFrame(Unpooled.wrappedBuffer(message.toArray())));
        }
    }

    @Override
    public void close() {
        channel.close();
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, WebSocketFrame frame) {
        if (frame instanceof BinaryWebSocketFrame) {
            requireNonNull(hook).send(Bytes.copyOf(ByteBufUtil.getBytes(frame.content())));
        } else if (frame instanceof CloseWebSocketFrame) {
            close();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        close();
    }
}
