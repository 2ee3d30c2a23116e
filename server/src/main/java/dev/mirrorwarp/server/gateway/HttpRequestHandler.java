package dev.mirrorwarp.server.gateway;

import static io.netty.handler.codec.http.HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN;
import static io.netty.handler.codec.http.HttpHeaderNames.CACHE_CONTROL;
import static io.netty.handler.codec.http.HttpHeaderNames.ETAG;
import static io.netty.handler.codec.http.HttpHeaderNames.HOST;
import static io.netty.handler.codec.http.HttpHeaderNames.IF_NONE_MATCH;
import static io.netty.handler.codec.http.HttpHeaderNames.ORIGIN;
import static io.netty.handler.codec.http.HttpVersion.HTTP_1_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.server.Hooks.Response;
import dev.mirrorwarp.server.meshes.ForwardingService;
import dev.mirrorwarp.server.net.HttpConnection;
import dev.mirrorwarp.server.runtime.ServerConfig;
import dev.mirrorwarp.server.runtime.ThrottledLog;
import dev.mirrorwarp.wire.Bytes;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpChunkedInput;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import io.netty.handler.stream.ChunkedStream;
import io.netty.handler.stream.ChunkedWriteHandler;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.UnaryOperator;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * Handles a player's connection until it becomes a WebSocket: checks the origin, serves files and hooks, and upgrades.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails ends the connection.
final class HttpRequestHandler extends HttpConnection {
    private static final int CHUNK_BYTES = 32 << 10;

    /** How long a response may make no progress. */
    private static final Duration STALL = Duration.ofSeconds(60);

    // A load balancer answers 502 if we close a connection just as it sends a request there, so it has to close first.
    // AWS's keeps an idle one for 60 s by default and for 4,000 s at most, and Google's for 600 s.
    private static final Duration KEEP_ALIVE = Duration.ofSeconds(75);
    private static final Duration PROXY_KEEP_ALIVE = Duration.ofHours(2);

    private final Gateway.Site site;
    private final @Nullable Response refusal;

    /** If {@code refusal} is not null, it is the answer to any request. */
    HttpRequestHandler(Gateway.Site site, SocketChannel channel, @Nullable Response refusal) {
        // A proxy may also open connections before it needs them.
        super(
                channel,
                refusal == null && site.limiter().isProxy(peerOf(channel))
                        ? PROXY_KEEP_ALIVE
                        : site.config().limits().join());
        this.site = site;
        this.refusal = refusal;
    }

    static Response tooMany(InetAddress from, ServerConfig config, ThrottledLog log) {
        String limit = "the limit is " + config.limits().perAddress() + " for one address";
        log.warn(
                "refused an address",
                NetUtil.toAddressString(from) + ", as " + limit + " (a proxy has to be listed as trusted)");
        return Response.text(429, "Too many connections: " + limit + ".");
    }

    @Override
    protected void onPipelinedRequest() {
        // Browsers do not pipeline, and queueing requests would let a client pile up responses. The client must ask
        // again.
        channel.close();
    }

    @Override
    protected void onRequest(FullHttpRequest request) throws IOException {
        closeAfter(STALL);
        ForwardingService forwarding = site.forwarding();
        Throwable fault = request.decoderResult().cause();
        setKeepAlive(HttpUtil.isKeepAlive(request) && fault == null && refusal == null ? keepAlive() : Duration.ZERO);
        if (refusal != null) {
            send(refusal);
        } else if (fault instanceof TooLongHttpLineException) {
            send(Response.text(414, "The request's first line is too long."));
        } else if (fault instanceof TooLongHttpHeaderException) {
            send(Response.text(431, "The request's headers are too long."));
        } else if (fault != null) {
            send(Response.text(400, "That is not an HTTP request."));
        } else if (forwarding != null
                && request.method().equals(HttpMethod.POST)
                && request.uri().equals(ForwardingService.PATH)) {
            forwarding
                    .answer(
                            request.headers().get(HttpHeaderNames.AUTHORIZATION, ""),
                            Bytes.copyOf(ByteBufUtil.getBytes(request.content())))
                    .thenAcceptAsync(this::send, channel.eventLoop());
        } else if (request.content().readableBytes() > Gateway.MAX_BODY_BYTES) {
            send(Response.text(413, "The request's body is too large."));
        } else {
            route(request);
        }
    }

    /** Idle connections must not keep players out. A response that announces its connection's end is safe behind any proxy. */
    private Duration keepAlive() {
        InetAddress peer = peerOf(channel);
        if (site.limiter().isHalfFull(peer)) {
            return Duration.ZERO;
        }
        return site.limiter().isProxy(peer) ? PROXY_KEEP_ALIVE : KEEP_ALIVE;
    }

    private static InetAddress peerOf(SocketChannel channel) {
        return channel.remoteAddress().getAddress();
    }

    private void route(FullHttpRequest request) throws IOException {
        QueryStringDecoder target = new QueryStringDecoder(request.uri());
        Hooks.Request plain;
        try {
            plain = new Hooks.Request(
                    request.method().name(),
                    target.path(),
                    target.parameters(),
                    request.content().toString(UTF_8));
        } catch (IllegalArgumentException e) {
            send(Response.text(400, "The address has a bad escape."));
            return;
        }
        String host = request.headers().get(HOST, "");
        String origin = request.headers().get(ORIGIN);
        if (plain.path().startsWith(StaticFiles.CLIENT_PATH)) {
            serve(request, target);
        } else if (!site.origins().allows(origin, host)) {
            site.log().warn("refused a page", "its origin, " + origin + ", is not listed");
            send(Response.text(403, "Pages from that origin may not use this mirror."));
        } else if (plain.path().equals(Gateway.PATH)) {
            upgrade(request);
        } else if (!site.origins().answersTo(host)) {
            site.log().warn("refused a request", "its host, " + host + ", is in no public URL or listed origin");
            send(Response.text(403, "This mirror does not go by that name."));
        } else if (!handle(plain)) {
            serve(request, target);
        }
    }

    private boolean handle(Hooks.Request request) {
        CompletionStage<Response> answer;
        try {
            answer = site.config().hooks().handler().handle(request);
        } catch (RuntimeException e) {
            answer = CompletableFuture.failedFuture(e);
        }
        if (answer != null) {
            answer.exceptionally(failure -> {
                        site.log().warn("an HTTP handler failed", failure);
                        return Response.text(500, "The request failed.");
                    })
                    .thenAcceptAsync(
                            site.config().hooks().shares(request.path())
                                    // Origins that may not play have been refused by now.
                                    ? response -> send(response, ACCESS_CONTROL_ALLOW_ORIGIN, "*")
                                    : this::send,
                            channel.eventLoop());
        }
        return answer != null;
    }

    private void upgrade(FullHttpRequest request) {
        Hooks.Sockets hooked = site.config().hooks().sockets();
        HttpHeaders headers = request.headers();
        InetAddress peer = peerOf(channel);
        InetAddress from = site.limiter().behind(peer, headers.getAll("x-forwarded-for"));
        if (!request.method().equals(HttpMethod.GET)
                || !headers.containsValue(HttpHeaderNames.UPGRADE, "websocket", true)
                || !headers.containsValue(HttpHeaderNames.CONNECTION, "upgrade", true)
                || !headers.contains(HttpHeaderNames.SEC_WEBSOCKET_VERSION, "13", false)
                || !headers.contains(HttpHeaderNames.SEC_WEBSOCKET_KEY)) {
            send(Response.text(426, "This address takes WebSocket connections, of version 13."));
        } else if (!from.equals(peer) && !site.limiter().enter(channel, from)) {
            send(tooMany(from, site.config(), site.log()));
        } else if (hooked != null) {
            if (!HookedSocket.accept(channel, request, hooked)) {
                send(Response.text(403, "This connection is not let in."));
            }
        } else {
            channel.pipeline().remove(ChunkedWriteHandler.class);
            // This handler stays in the pipeline, marked busy, so that a client which sends before the handshake is
            // closed.
            cancelDeadline();
            site.webSockets().adopt(channel, site.limiter().nameOf(from), request.replace(Unpooled.EMPTY_BUFFER));
        }
    }

    private void serve(FullHttpRequest request, QueryStringDecoder target) throws IOException {
        boolean head = request.method().equals(HttpMethod.HEAD);
        String path = target.path().endsWith("/") ? target.path() + "index.html" : target.path();
        StaticFiles.Page page = site.config().pages().find(path);
        UnaryOperator<String> editor = site.config().hooks().htmlEditor();
        if (page == null && site.config().pages().find(path + "/index.html") != null) {
            String folder = target.rawPath().substring(target.rawPath().lastIndexOf('/') + 1);
            String query = target.rawQuery().isEmpty() ? "" : "?" + target.rawQuery();
            send(Response.text(302, "This is a folder."), HttpHeaderNames.LOCATION, "./" + folder + "/" + query);
        } else if (page == null) {
            send(Response.text(404, "There is no such page."));
        } else if (!head && !request.method().equals(HttpMethod.GET)) {
            send(Response.text(405, "Pages can only be read."), HttpHeaderNames.ALLOW, "GET, HEAD");
        } else if (editor != null && !head && StaticFiles.contentType(path).startsWith("text/html")) {
            try (InputStream html = page.url().openStream()) {
                send(new Response(
                        200, StaticFiles.contentType(path), editor.apply(new String(html.readAllBytes(), UTF_8))));
            }
        } else {
            String tag = '"' + page.tag() + '"';
            boolean known = request.headers().containsValue(IF_NONE_MATCH, tag, false);
            HttpResponse response =
                    new DefaultHttpResponse(HTTP_1_1, known ? HttpResponseStatus.NOT_MODIFIED : HttpResponseStatus.OK);
            setHeaders(response, StaticFiles.contentType(path), page.length())
                    .set(ETAG, tag)
                    .set(CACHE_CONTROL, "no-cache");
            if (path.startsWith(StaticFiles.CLIENT_PATH)) {
                response.headers().set(ACCESS_CONTROL_ALLOW_ORIGIN, "*");
            }
            channel.write(response);
            finish(channel.writeAndFlush(head || known ? LastHttpContent.EMPTY_LAST_CONTENT : body(page)));
        }
    }

    private HttpChunkedInput body(StaticFiles.Page page) throws IOException {
        return new HttpChunkedInput(new ChunkedStream(page.url().openStream(), CHUNK_BYTES) {
            @Override
            public ByteBuf readChunk(ByteBufAllocator allocator) throws Exception {
                closeAfter(STALL);
                return super.readChunk(allocator);
            }
        });
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        // Log only the exception's type. Its message may quote the request, including credentials.
        if (cause.getCause() instanceof SSLException failure) {
            site.log().warn("a TLS connection failed", failure.getClass().getSimpleName());
        }
        super.exceptionCaught(context, cause);
    }
}
