package dev.mirrorwarp.server.gateway;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.server.auth.PlayerAuthenticator;
import dev.mirrorwarp.server.net.SocketAddresses;
import dev.mirrorwarp.server.net.Transport;
import dev.mirrorwarp.server.runtime.MirrorDriver;
import dev.mirrorwarp.server.runtime.ServerConfig;
import dev.mirrorwarp.server.runtime.ThrottledLog;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.stream.ChunkedWriteHandler;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The port for players. A thread of its own accepts connections, shakes hands and serves files, so that none of that delays
 * the game. A connection that becomes a WebSocket moves to the mirror's thread, and its messages cross no queue.
 */
public final class Gateway implements AutoCloseable {
    public static final String PATH = "/play";

    private static final int MAX_REQUEST_LINE_BYTES = 4 << 10;
    private static final int MAX_HEADER_BYTES = 16 << 10;
    private static final int MAX_BODY_BYTES = 16 << 10;

    /** This many connections past a limit are kept until they can be told so. Any more are closed at once. */
    private static final int MAX_TURNED_AWAY = 64;

    private final ServerConfig config;
    private final MirrorDriver driver;
    private final ThrottledLog log;
    private final ConnectionLimiter limiter;
    private final EventLoopGroup loop;
    private final Channel port;
    private volatile @Nullable Site site;
    private final AtomicBoolean stopping = new AtomicBoolean();
    private int turnedAway;

    /** What the connections of a started mirror share. */
    record Site(
            ServerConfig config,
            OriginPolicy origins,
            ConnectionLimiter limiter,
            WebSocketRegistry webSockets,
            ThrottledLog log) {}

    /** Opens the port. Connections wait there until {@link #open}. */
    public Gateway(Transport transport, ServerConfig config, MirrorDriver driver, ThrottledLog log) {
        this.config = config;
        this.driver = driver;
        this.log = log;
        limiter = new ConnectionLimiter(config.limits());
        loop = transport.newLoop("gateway");
        try {
            port = SocketAddresses.bind(
                    "TCP", config.listen(), address -> transport.bindTcp(loop, address, new Initializer()));
        } catch (RuntimeException e) {
            loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
            throw e;
        }
    }

    public InetSocketAddress address() {
        return (InetSocketAddress) port.localAddress();
    }

    public void open(Secret meshSecret, List<URI> meshUrls) {
        ServerConfig.Limits limits = config.limits();
        PlayerAuthenticator playerAuthenticator = new PlayerAuthenticator(
                meshSecret,
                config.admitsGuests(),
                config.authenticator(),
                limits.join().dividedBy(2));
        site = new Site(
                config,
                originsOf(meshUrls),
                limiter,
                new WebSocketRegistry(driver, playerAuthenticator, limits, log),
                log);
        port.config().setAutoRead(true);
    }

    /** Follows a change of the mesh, once it is open. */
    public void allowOriginsOf(List<URI> meshUrls) {
        site = new Site(
                config, originsOf(meshUrls), limiter, requireNonNull(site).webSockets(), log);
    }

    private OriginPolicy originsOf(List<URI> meshUrls) {
        return new OriginPolicy(
                config.origins(), meshUrls, SocketAddresses.isLoopback(config.listen()), config.tls() != null);
    }

    /** Starts to close the port and all connections. Any thread may call it, and more than once. */
    @SuppressWarnings("FutureReturnValueIgnored") // Closing waits for it.
    public void stop() {
        if (!stopping.getAndSet(true)) {
            // The port goes first: Netty logs a stack trace for a connection that a stopping loop accepts.
            loop.execute(() -> {
                port.close();
                loop.shutdownGracefully(0, 1, TimeUnit.SECONDS);
            });
        }
        Site open = site;
        if (open != null) {
            open.webSockets().stop();
        }
    }

    @Override
    public void close() {
        stop();
        loop.terminationFuture().awaitUninterruptibly();
        Site open = site;
        if (open != null) {
            open.webSockets().awaitQuiet();
        }
    }

    /** The answer for a connection that is past a limit, or null for one that is not. */
    private Hooks.@Nullable Response count(SocketChannel channel) {
        InetAddress from = channel.remoteAddress().getAddress();
        if (!limiter.enter(channel, from)) {
            return HttpRequestHandler.tooMany(from, config, log);
        }
        if (!limiter.enter(channel)) {
            log.warn("refused a connection", "the limit is " + config.limits().connections() + " in all");
            return Hooks.Response.text(503, "This mirror is full.");
        }
        return null;
    }

    private final class Initializer extends ChannelInitializer<SocketChannel> {
        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows a close.
        protected void initChannel(SocketChannel channel) {
            Hooks.Response refusal = count(channel);
            if (refusal != null) {
                channel.closeFuture().addListener(closed -> turnedAway--);
                if (++turnedAway > MAX_TURNED_AWAY) {
                    channel.close();
                    return;
                }
            }
            ChannelPipeline pipeline = channel.pipeline();
            if (config.tls() != null) {
                pipeline.addLast(config.tls().newHandler(channel.alloc()));
            }
            pipeline.addLast(
                    new HttpServerCodec(new HttpDecoderConfig()
                            .setMaxInitialLineLength(MAX_REQUEST_LINE_BYTES)
                            .setMaxHeaderSize(MAX_HEADER_BYTES)),
                    new HttpObjectAggregator(MAX_BODY_BYTES, true),
                    new ChunkedWriteHandler(),
                    new HttpRequestHandler(requireNonNull(site), channel, refusal));
        }
    }
}
