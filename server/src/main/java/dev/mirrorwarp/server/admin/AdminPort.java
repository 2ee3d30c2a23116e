package dev.mirrorwarp.server.admin;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.room.timeline.RecordingScope;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.server.Backend;
import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.server.net.HttpConnection;
import dev.mirrorwarp.server.net.HttpPort;
import dev.mirrorwarp.server.net.Transport;
import dev.mirrorwarp.server.runtime.MirrorDriver;
import dev.mirrorwarp.server.runtime.ServerHealth;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The port for operators and the game's backend, on a thread of its own. A connection carries one request. */
public final class AdminPort implements AutoCloseable {
    private static final int MAX_HEADER_BYTES = 8 << 10;
    private static final int MAX_BODY_BYTES = 256 << 10;
    private static final int MAX_CONNECTIONS = 1_024;
    private static final Duration LIFETIME = Duration.ofSeconds(20);

    public record Settings(
            InetSocketAddress listen, @Nullable String token) {
        /** Keeps the token out of logs. */
        @Override
        public String toString() {
            return "an admin port at " + listen;
        }
    }

    /** The mirror that the port speaks for. */
    public record Subject(
            String name,
            GameRules rules,
            RecordingScope recording,
            MirrorDriver driver,
            ServerHealth health,
            Backend backend) {}

    public final Telemetry telemetry = new Telemetry();

    private final Settings settings;
    private final HttpPort port;
    private volatile @Nullable AdminRoutes routes;
    private int connections;

    /** Opens the port. Connections wait there until {@link #open}. */
    public AdminPort(Transport transport, Settings settings) {
        this.settings = settings;
        try {
            port = new HttpPort(transport, "admin", settings.listen, this::accept);
        } catch (RuntimeException e) {
            telemetry.close();
            throw e;
        }
    }

    public InetSocketAddress address() {
        return port.address();
    }

    public void open(Subject subject) {
        telemetry.add(subject.health);
        routes = new AdminRoutes(settings, telemetry, subject);
        port.open();
    }

    @Override
    public void close() {
        port.close();
        telemetry.close();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows a close.
    private void accept(SocketChannel channel) {
        channel.closeFuture().addListener(closed -> connections--);
        if (++connections > MAX_CONNECTIONS) {
            channel.close();
            return;
        }
        HttpConnection.addCodec(channel, MAX_HEADER_BYTES, MAX_BODY_BYTES);
        channel.pipeline().addLast(new AdminConnection(channel));
    }

    private final class AdminConnection extends HttpConnection {
        AdminConnection(SocketChannel channel) {
            super(channel, LIFETIME);
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // The connection closes either way.
        protected void onRequest(FullHttpRequest request) {
            if (request.decoderResult().isFailure()) {
                respond(AdminRoutes.error(400, "the request is not HTTP within the limits"));
                return;
            }
            AdminRoutes.Call call = new AdminRoutes.Call(
                    NetUtil.toAddressString(channel.remoteAddress().getAddress()),
                    request.method().name(),
                    request.uri().split("\\?", 2)[0],
                    request.headers(),
                    new ApiRequest(ByteBufUtil.getBytes(request.content())));
            requireNonNull(routes).answer(call).thenAcceptAsync(this::respond, channel.eventLoop());
        }

        @Override
        protected void onPipelinedRequest() {
            // It is ignored. The first request still gets its answer, and then the connection closes.
        }

        private void respond(Hooks.Response answer) {
            Map<CharSequence, String> headers = new HashMap<>(ConsoleFiles.SECURITY_HEADERS);
            if (answer.status() == 401) {
                headers.put(HttpHeaderNames.WWW_AUTHENTICATE, "Bearer");
            }
            send(answer, headers);
        }
    }
}
