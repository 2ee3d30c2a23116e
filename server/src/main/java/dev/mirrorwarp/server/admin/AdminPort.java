package dev.mirrorwarp.server.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.server.net.SocketAddresses;
import dev.mirrorwarp.server.net.Transport;
import dev.mirrorwarp.server.runtime.MirrorDriver;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import java.net.InetSocketAddress;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The port for operators and the game's backend, on a thread of its own. A connection carries one request. */
public final class AdminPort implements AutoCloseable {
    private static final int MAX_BODY_BYTES = 256 << 10;
    private static final int MAX_CONNECTIONS = 1_024;
    private static final long LIFETIME_SECONDS = 20;

    public record Settings(
            InetSocketAddress listen, @Nullable String token) {
        /** Keeps the token out of logs. */
        @Override
        public String toString() {
            return "an admin port at " + listen;
        }
    }

    public final Telemetry telemetry = new Telemetry();

    private final AdminRoutes routes;
    private final EventLoopGroup loop;
    private final Channel port;
    private int connections;

    /** Opens the port. Connections wait there until {@link #open}. */
    public AdminPort(Transport transport, Settings settings, MirrorDriver driver, BackendApi api) {
        routes = new AdminRoutes(settings, driver, telemetry, api);
        loop = transport.newLoop("admin");
        try {
            port = SocketAddresses.bind(
                    "TCP", settings.listen, address -> transport.bindTcp(loop, address, new Initializer()));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    public InetSocketAddress address() {
        return (InetSocketAddress) port.localAddress();
    }

    public void open() {
        port.config().setAutoRead(true);
    }

    @Override
    public void close() {
        loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
        telemetry.close();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows a close.
    private final class Initializer extends ChannelInitializer<Channel> {
        @Override
        protected void initChannel(Channel channel) {
            Future<?> expiry = channel.eventLoop().schedule(() -> channel.close(), LIFETIME_SECONDS, TimeUnit.SECONDS);
            channel.closeFuture().addListener(closed -> {
                connections--;
                expiry.cancel(false);
            });
            if (++connections > MAX_CONNECTIONS) {
                channel.close();
                return;
            }
            channel.pipeline()
                    .addLast(new HttpServerCodec(), new HttpObjectAggregator(MAX_BODY_BYTES, true), new Request());
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The connection closes either way.
    private final class Request extends SimpleChannelInboundHandler<FullHttpRequest> {
        private boolean taken;

        @Override
        protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
            if (taken) {
                return;
            }
            taken = true;
            if (request.decoderResult().isFailure()) {
                respond(context, AdminRoutes.error(400, "the request is not HTTP within the limits"));
                return;
            }
            String path = request.uri().split("\\?", 2)[0];
            routes.answer(request.method().name(), path, request.headers(), ByteBufUtil.getBytes(request.content()))
                    .thenAcceptAsync(response -> respond(context, response), context.executor());
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            context.close();
        }

        private void respond(ChannelHandlerContext context, Hooks.Response answer) {
            FullHttpResponse response = new DefaultFullHttpResponse(
                    HttpVersion.HTTP_1_1,
                    HttpResponseStatus.valueOf(answer.status()),
                    Unpooled.wrappedBuffer(answer.body().getBytes(UTF_8)));
            response.headers()
                    .set("Content-Type", answer.contentType())
                    .set("Content-Length", response.content().readableBytes())
                    .set("Cache-Control", "no-store")
                    .set("X-Content-Type-Options", "nosniff")
                    .set("Connection", "close");
            if (answer.status() == 401) {
                response.headers().set("WWW-Authenticate", "Bearer");
            }
            context.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE);
        }
    }
}
