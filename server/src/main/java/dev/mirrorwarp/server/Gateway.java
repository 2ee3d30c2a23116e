package dev.mirrorwarp.server;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Secret;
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
final class Gateway implements AutoCloseable {
    static final String PATH = "/play";

    private static final int MAX_REQUEST_LINE_BYTES = 4 << 10;
    private static final int MAX_HEADER_BYTES = 16 << 10;
    private static final int MAX_BODY_BYTES = 16 << 10;

    /** This many connections past a limit are kept until they can be told so. Any more are closed at once. */
    private static final int MAX_TURNED_AWAY = 64;

    private final Plan plan;
    private final UdpMirror engine;
    private final Log log;
    private final Census census;
    private final EventLoopGroup loop;
    private final Channel port;
    private volatile @Nullable Site site;
    private final AtomicBoolean stopping = new AtomicBoolean();
    private int turnedAway;

    /** What the connections of a started mirror share. */
    record Site(Plan plan, Origins origins, Census census, Switchboard switchboard, Log log) {}

    /** Opens the port. Connections wait there until {@link #open}. */
    Gateway(Transport transport, Plan plan, UdpMirror engine, Log log) {
        this.plan = plan;
        this.engine = engine;
        this.log = log;
        census = new Census(plan.limits());
        loop = transport.newLoop("gateway");
        try {
            port = Addresses.bind("TCP", plan.listen(), address -> transport.bindTcp(loop, address, new Greeter()));
        } catch (RuntimeException e) {
            loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
            throw e;
        }
    }

    InetSocketAddress address() {
        return (InetSocketAddress) port.localAddress();
    }

    void open(Secret meshSecret, List<URI> meshUrls) {
        Plan.Limits limits = plan.limits();
        Identities identities = new Identities(
                meshSecret,
                plan.admitsGuests(),
                plan.authenticator(),
                limits.join().dividedBy(2));
        site = new Site(plan, originsOf(meshUrls), census, new Switchboard(engine, identities, limits, log), log);
        port.config().setAutoRead(true);
    }

    /** Follows a change of the mesh, once it is open. */
    void welcomePagesOf(List<URI> meshUrls) {
        site = new Site(plan, originsOf(meshUrls), census, requireNonNull(site).switchboard(), log);
    }

    private Origins originsOf(List<URI> meshUrls) {
        return new Origins(plan.origins(), meshUrls, Addresses.isLoopback(plan.listen()), plan.tls() != null);
    }

    /** Starts to close the port and all connections. Any thread may call it, and more than once. */
    @SuppressWarnings("FutureReturnValueIgnored") // Closing waits for it.
    void stop() {
        if (!stopping.getAndSet(true)) {
            // The port goes first: Netty logs a stack trace for a connection that a stopping loop accepts.
            loop.execute(() -> {
                port.close();
                loop.shutdownGracefully(0, 1, TimeUnit.SECONDS);
            });
        }
        Site open = site;
        if (open != null) {
            open.switchboard().stop();
        }
    }

    @Override
    public void close() {
        stop();
        loop.terminationFuture().awaitUninterruptibly();
        Site open = site;
        if (open != null) {
            open.switchboard().awaitQuiet();
        }
    }

    /** The answer for a connection that is past a limit, or null for one that is not. */
    private Hooks.@Nullable Response count(SocketChannel channel) {
        InetAddress from = channel.remoteAddress().getAddress();
        if (!census.enter(channel, from)) {
            return Exchange.tooMany(from, plan, log);
        }
        if (!census.enter(channel)) {
            log.warn("refused a connection", "the limit is " + plan.limits().connections() + " in all");
            return Hooks.Response.text(503, "This mirror is full.");
        }
        return null;
    }

    private final class Greeter extends ChannelInitializer<SocketChannel> {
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
            if (plan.tls() != null) {
                pipeline.addLast(plan.tls().newHandler(channel.alloc()));
            }
            pipeline.addLast(
                    new HttpServerCodec(new HttpDecoderConfig()
                            .setMaxInitialLineLength(MAX_REQUEST_LINE_BYTES)
                            .setMaxHeaderSize(MAX_HEADER_BYTES)),
                    new HttpObjectAggregator(MAX_BODY_BYTES, true),
                    new ChunkedWriteHandler(),
                    new Exchange(requireNonNull(site), channel, refusal));
        }
    }
}
