package dev.mirrorwarp.cli.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.cli.local.PageServer;
import dev.mirrorwarp.core.recording.PlaybackHome;
import dev.mirrorwarp.core.recording.RecordingException;
import dev.mirrorwarp.core.recording.Verification;
import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.MalformedException;
import io.netty.handler.codec.http.cookie.ServerCookieDecoder;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.URI;
import java.security.MessageDigest;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * Serves the debugger on one port of loopback, and the game's own page on another, where the recording stands in for a mirror. Both need a
 * key that only {@link #url} has, since a recording holds hidden rows and a machine may have other users.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Each task handles its own failure.
public final class WatchServer implements AutoCloseable {
    private static final long FRAME_MICROS = 16_667;
    private static final String PAGES = "dev/mirrorwarp/cli/recording/public/";

    private final String key = UUID.randomUUID().toString();
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("playback", true));
    private final Set<Hooks.Socket> clients = new LinkedHashSet<>();
    private final PlaybackControl control;
    private final DebuggerApi api;
    private final PageServer debugger;
    private final PageServer page;
    private volatile DebuggerApi.@Nullable Findings findings;

    /**
     * @param port of the debugger; 0 for any free one
     * @throws UncheckedIOException if that port cannot be opened
     */
    public WatchServer(RecordedGame game, int port) {
        String first = Survey.of(game, 1).players().stream().findFirst().orElse("nobody");
        control = new PlaybackControl(game, new PlayerId(first), System::nanoTime);
        api = new DebuggerApi(game, control, () -> clients.forEach(Hooks.Socket::close));
        Hooks gamePages = new Hooks().sockets(this::open);
        game.pages().accept(gamePages);
        page = new PageServer("recording", 0, gamePages);
        try {
            debugger = new PageServer(
                    "debugger",
                    port,
                    new Hooks().http(this::handle).pages("/", WatchServer.class.getClassLoader(), PAGES));
        } catch (RuntimeException e) {
            page.close();
            throw e;
        }
        // A room is seldom worth seeing before its first events.
        thread.execute(() -> attempt(control::stepForward));
        thread.scheduleAtFixedRate(() -> attempt(control::frame), 0, FRAME_MICROS, TimeUnit.MICROSECONDS);
        new DefaultThreadFactory("survey", true)
                .newThread(() -> findings = survey(game))
                .start();
    }

    public URI url() {
        return URI.create(debugger.url() + "#" + key);
    }

    @Override
    public void close() {
        debugger.close();
        page.close();
        thread.shutdownNow();
    }

    private static DebuggerApi.Findings survey(RecordedGame game) {
        try {
            return new DebuggerApi.Findings(
                    Survey.of(game),
                    Verification.of(game.file(), game.rules())
                            .difference()
                            .map(how -> "The rules are not those of the recording. " + how
                                    + " The rows shown are the recording's.")
                            .orElse(""));
        } catch (RecordingException e) {
            return new DebuggerApi.Findings(
                    new Survey(List.of(), List.of()), "Not all of the recording can be shown: " + e.getMessage() + ".");
        }
    }

    /** Stops at a part that cannot be read, until a seek leads away from it. */
    private void attempt(Runnable work) {
        try {
            work.run();
        } catch (RecordingException e) {
            control.setPlaying(false);
        }
    }

    private @Nullable CompletionStage<Hooks.Response> handle(Hooks.Request request) {
        if (!request.path().startsWith("/api/")) {
            return null;
        } else if (!isKey(parameter(request, "key"))) {
            return CompletableFuture.completedFuture(
                    Hooks.Response.text(403, "Open the address that the command has printed, with all of its end."));
        }
        return CompletableFuture.supplyAsync(() -> answer(request), thread);
    }

    private Hooks.Response answer(Hooks.Request request) {
        UnaryOperator<String> given = name -> parameter(request, name);
        try {
            if (request.method().equals("POST") && request.path().equals("/api/state")) {
                api.control(given.apply("action"), given.apply("value"));
            }
            Object answer = switch (request.path()) {
                case "/api/overview" -> api.overview(page.url(), findings);
                case "/api/state" ->
                    api.state(given.apply("filter"), given.apply("all").equals("true"));
                case "/api/why" -> api.why(given.apply("row"), given.apply("before"));
                case "/api/event" -> api.event(given.apply("id"));
                default -> null;
            };
            return answer == null
                    ? Hooks.Response.text(404, "There is no such page.")
                    : Hooks.Response.json(JsonMapper.shared().writeValueAsString(answer));
        } catch (IllegalArgumentException | MalformedException e) {
            return Hooks.Response.text(400, "That request makes no sense: " + e.getMessage());
        } catch (RecordingException e) {
            return Hooks.Response.text(500, "The recording cannot be read here: " + e.getMessage() + ".");
        }
    }

    /** The debugger's page sets the cookie, which a browser sends to every port of the host. */
    private Hooks.@Nullable Socket open(String cookies, Hooks.Socket client) {
        if (ServerCookieDecoder.LAX.decodeAll(cookies).stream().noneMatch(cookie -> isKey(cookie.value()))) {
            return null;
        }
        record Link(PlaybackHome home, PlaybackHome.Peer peer) {}
        CompletableFuture<Link> link = CompletableFuture.supplyAsync(
                () -> {
                    clients.add(client);
                    return new Link(control.home(), control.home().open(client::send));
                },
                thread);
        return new Hooks.Socket() {
            @Override
            public void send(Bytes message) {
                thread.execute(() -> {
                    try {
                        link.join().home.receive(link.join().peer, message);
                    } catch (MalformedException | IllegalArgumentException e) {
                        client.close();
                    }
                });
            }

            @Override
            public void close() {
                thread.execute(() -> {
                    clients.remove(client);
                    link.join().home.closed(link.join().peer);
                });
            }
        };
    }

    private boolean isKey(String given) {
        return MessageDigest.isEqual(given.getBytes(UTF_8), key.getBytes(UTF_8));
    }

    private static String parameter(Hooks.Request request, String name) {
        return request.query().getOrDefault(name, List.of("")).get(0);
    }
}
