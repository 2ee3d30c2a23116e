package dev.mirrorwarp.server;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.node.Listener;
import dev.mirrorwarp.core.node.Settings;
import dev.mirrorwarp.server.gateway.StaticFiles;
import dev.mirrorwarp.wire.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What Mirrorwarp's own tools, such as the demo, add to a server. It shows the engine's internals, which may change.
 *
 * @hidden internal
 */
public final class Hooks {
    /**
     * Answers HTTP requests before the pages do. It runs on the thread that serves them, and must not block.
     *
     * @hidden internal
     */
    public interface Handler {
        /** Returns null for a request that is not its own. It sees none from an origin that may not play. */
        @Nullable
        CompletionStage<Response> handle(Request request);
    }

    /**
     * A request, with its path and query decoded, and its body of at most 16 KiB read as UTF-8.
     *
     * @hidden internal
     */
    public record Request(String method, String path, Map<String, List<String>> query, String body) {}

    /**
     * A response, which is sent as UTF-8 and never cached.
     *
     * @hidden internal
     */
    public record Response(int status, String contentType, String body) {
        public static Response json(String body) {
            return new Response(200, "application/json", body);
        }

        public static Response text(int status, String body) {
            return new Response(status, "text/plain; charset=utf-8", body + "\n");
        }
    }

    /**
     * Takes players' WebSockets in place of the mirror. It runs on the thread that serves pages, and must not block.
     *
     * @hidden internal
     */
    public interface Sockets {
        /** Returns this side's end of a new connection, or null to turn it away. Any thread may use {@code client}. */
        @Nullable
        Socket open(String cookies, Socket client);
    }

    /**
     * One end of a WebSocket, as the other sees it.
     *
     * @hidden internal
     */
    public interface Socket {
        void send(Bytes message);

        void close();
    }

    final List<StaticFiles.Mount> mounts = new ArrayList<>();
    private Settings settings = Settings.DEFAULT;

    /** The size at which the database finds its disk full. */
    long diskBytes = Long.MAX_VALUE;

    private @Nullable Listener listener;

    private Handler handler = request -> null;
    private @Nullable Sockets sockets;

    private final Set<String> sharedPaths = new HashSet<>();
    private @Nullable UnaryOperator<String> htmlEditor;
    private BiConsumer<String, Throwable> onFailure = (what, cause) -> {};

    /** Sets the scheme, policy and deadline. The session settings come from the server's builder. */
    public Hooks settings(Settings settings) {
        this.settings = requireNonNull(settings);
        return this;
    }

    public Settings settings() {
        return settings;
    }

    public @Nullable Listener listener() {
        return listener;
    }

    public Hooks listener(Listener listener) {
        this.listener = requireNonNull(listener);
        return this;
    }

    /** Serves a folder of resources, such as {@code com/example/public/}, under a path, such as {@code /}. */
    public Hooks pages(String path, ClassLoader loader, String folder) {
        if (!path.startsWith("/") || !path.endsWith("/") || folder.startsWith("/") || !folder.endsWith("/")) {
            throw new IllegalArgumentException("a path is like /game/, and a folder like com/example/public/");
        }
        mounts.add(new StaticFiles.Mount(path, StaticFiles.resources(loader, folder)));
        return this;
    }

    /** Serves a folder's files at the root. */
    public Hooks pages(Path folder) {
        mounts.add(new StaticFiles.Mount("/", StaticFiles.folder(folder)));
        return this;
    }

    public Hooks http(Handler handler) {
        this.handler = requireNonNull(handler);
        return this;
    }

    public Handler handler() {
        return handler;
    }

    /** Lets the pages of every origin that may play read the handler's answers at this path. */
    public Hooks share(String path) {
        sharedPaths.add(path);
        return this;
    }

    public boolean shares(String path) {
        return sharedPaths.contains(path);
    }

    /** Passes each HTML page through a function before it is sent. */
    public Hooks htmlEditor(UnaryOperator<String> editor) {
        htmlEditor = requireNonNull(editor);
        return this;
    }

    public @Nullable UnaryOperator<String> htmlEditor() {
        return htmlEditor;
    }

    /** Hears of each exception that the server warns of, the game's above all, with what failed. Any thread may call it. */
    public Hooks onFailure(BiConsumer<String, Throwable> observer) {
        onFailure = requireNonNull(observer);
        return this;
    }

    public BiConsumer<String, Throwable> onFailure() {
        return onFailure;
    }

    public Hooks sockets(Sockets sockets) {
        this.sockets = requireNonNull(sockets);
        return this;
    }

    public @Nullable Sockets sockets() {
        return sockets;
    }

    public long diskBytes() {
        return diskBytes;
    }
}
