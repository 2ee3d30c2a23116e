package dev.mirrorwarp.server.net;

import static io.netty.handler.codec.http.HttpHeaderNames.CACHE_CONTROL;
import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_TYPE;
import static io.netty.handler.codec.http.HttpVersion.HTTP_1_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mirrorwarp.server.Hooks.Response;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One HTTP connection, which handles one request at a time and closes when its deadline passes. A subclass supplies the
 * answers. Only the connection's own thread may use it.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails ends the connection.
public abstract class HttpConnection extends SimpleChannelInboundHandler<FullHttpRequest> {
    private static final int MAX_REQUEST_LINE_BYTES = 4 << 10;

    protected final SocketChannel channel;

    private final Duration timeout;
    private @Nullable Future<?> deadline;
    private boolean busy;
    private Duration keepAlive = Duration.ZERO;

    /** The timeout runs from the start of the connection. */
    protected HttpConnection(SocketChannel channel, Duration timeout) {
        this.channel = channel;
        this.timeout = timeout;
    }

    /** Adds the handlers that turn bytes into whole requests, and responses into bytes. */
    public static void addCodec(SocketChannel channel, int maxHeaderBytes, int maxBodyBytes) {
        HttpDecoderConfig limits = new HttpDecoderConfig()
                .setMaxInitialLineLength(MAX_REQUEST_LINE_BYTES)
                .setMaxHeaderSize(maxHeaderBytes);
        channel.pipeline().addLast(new HttpServerCodec(limits), new HttpObjectAggregator(maxBodyBytes, true));
    }

    /** Answers a request, now or later. It may be one that failed to decode. */
    protected abstract void onRequest(FullHttpRequest request) throws IOException;

    /** Called in place of {@link #onRequest} for a request that arrives before the previous one has been answered. */
    protected abstract void onPipelinedRequest();

    @Override
    public final void handlerAdded(ChannelHandlerContext context) {
        closeAfter(timeout);
    }

    @Override
    public final void handlerRemoved(ChannelHandlerContext context) {
        cancelDeadline();
    }

    @Override
    protected final void channelRead0(ChannelHandlerContext context, FullHttpRequest request) throws IOException {
        if (busy) {
            onPipelinedRequest();
        } else {
            busy = true;
            onRequest(request);
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        channel.close();
    }

    /** Says how long the connection waits for another request after the response. By default it closes at once. */
    protected final void setKeepAlive(Duration keepAlive) {
        this.keepAlive = keepAlive;
    }

    /** Replaces the deadline. */
    protected final void closeAfter(Duration time) {
        cancelDeadline();
        if (channel.isOpen()) {
            deadline = channel.eventLoop().schedule(() -> channel.close(), time.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    protected final void cancelDeadline() {
        if (deadline != null) {
            deadline.cancel(false);
        }
    }

    protected final void send(Response response) {
        finish(channel.writeAndFlush(encode(response)));
    }

    /** Sends a response with one more header. */
    protected final void send(Response response, CharSequence header, String value) {
        send(response, Map.of(header, value));
    }

    protected final void send(Response response, Map<CharSequence, String> headers) {
        FullHttpResponse encoded = encode(response);
        headers.forEach(encoded.headers()::set);
        finish(channel.writeAndFlush(encoded));
    }

    private FullHttpResponse encode(Response response) {
        ByteBuf body = Unpooled.wrappedBuffer(response.body().getBytes(UTF_8));
        FullHttpResponse encoded =
                new DefaultFullHttpResponse(HTTP_1_1, HttpResponseStatus.valueOf(response.status()), body);
        setHeaders(encoded, response.contentType(), body.readableBytes()).set(CACHE_CONTROL, "no-store");
        return encoded;
    }

    /** Sets the headers that every response has. */
    protected final HttpHeaders setHeaders(HttpResponse response, String type, long length) {
        HttpUtil.setContentLength(response, length);
        HttpUtil.setKeepAlive(response, !keepAlive.isZero());
        return response.headers().set(CONTENT_TYPE, type).set("x-content-type-options", "nosniff");
    }

    /** Once a response's last write is done, waits for the next request or closes. */
    protected final void finish(ChannelFuture written) {
        written.addListener(done -> {
            if (done.isSuccess() && !keepAlive.isZero()) {
                busy = false;
                closeAfter(keepAlive);
            } else {
                channel.close();
            }
        });
    }
}
