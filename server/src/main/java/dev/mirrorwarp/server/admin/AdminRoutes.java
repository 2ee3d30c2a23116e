package dev.mirrorwarp.server.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.mirrorwarp.core.cluster.Holdup;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.server.Hooks.Response;
import dev.mirrorwarp.server.MirrorServer;
import dev.mirrorwarp.server.WrongMeshException;
import dev.mirrorwarp.server.net.SocketAddresses;
import dev.mirrorwarp.server.runtime.MirrorDriver;
import dev.mirrorwarp.server.runtime.ServerHealth;
import io.netty.handler.codec.http.HttpHeaders;
import java.security.MessageDigest;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the admin port answers, and to whom. */
final class AdminRoutes {
    /** {@code caller} is the address that it came from. */
    record Call(String caller, String method, String path, HttpHeaders headers, ApiRequest body) {}

    private interface Endpoint {
        CompletableFuture<?> answer(ApiRequest request);
    }

    /** The status, with its holdup in words. */
    record MeshReport(
            @JsonUnwrapped MirrorStatus status, @Nullable String holdupText) {
        static MeshReport of(MirrorStatus status) {
            Holdup holdup = status.holdup();
            return new MeshReport(status, holdup == null ? null : holdup.describe());
        }
    }

    private static final Logger LOG = LoggerFactory.getLogger(MirrorServer.class);
    private static final long PROBE_SECONDS = 5;
    private static final long BACKEND_SECONDS = 10;
    private static final String BEARER = "Bearer ";

    private final boolean onLoopback;
    private final byte @Nullable [] token;
    private final AuditLog audit;
    private final Map<String, Supplier<CompletableFuture<Response>>> probes;
    private final Map<String, Endpoint> queries;
    private final Map<String, Endpoint> actions;

    AdminRoutes(AdminPort.Settings settings, Telemetry telemetry, AdminPort.Subject subject) {
        onLoopback = SocketAddresses.isLoopback(settings.listen());
        String secret = settings.token();
        token = secret == null ? null : secret.getBytes(UTF_8);
        audit = new AuditLog(subject.name());
        MirrorDriver driver = subject.driver();
        probes = Map.of(
                "/live",
                () -> driver.call(mirror -> Response.text(200, "live")),
                "/ready",
                () -> driver.call(mirror ->
                        mirror.isServing() ? Response.text(200, "ready") : error(503, "the mirror is not active")),
                "/status",
                () -> status(subject, telemetry, false).thenApply(AdminRoutes::json),
                "/metrics",
                () -> driver.call(telemetry::sample)
                        .thenApplyAsync(sample -> new Response(
                                200, "text/plain; version=0.0.4; charset=utf-8", telemetry.scrape(sample))));

        GameRules rules = subject.rules();
        GameOutline outline = GameOutline.of(rules, subject.recording());
        BackendApi api = new BackendApi(rules.game(), subject.backend());
        RoomsApi rooms = new RoomsApi(driver, subject.backend());
        queries = Map.ofEntries(
                Map.entry(
                        "/v1/status",
                        request -> status(subject, telemetry, true).thenApply(MeshReport::of)),
                Map.entry("/v1/game", request -> CompletableFuture.completedFuture(outline)),
                Map.entry(
                        "/v1/rules",
                        request ->
                                driver.call(Mirror::profile).thenApplyAsync(profile -> RuleReport.of(profile, rules))),
                Map.entry("/v1/rooms", rooms::rooms),
                Map.entry("/v1/room", rooms::room),
                Map.entry("/v1/seats", rooms::seats),
                Map.entry("/v1/timers", rooms::timers),
                Map.entry("/v1/answer", api::answer),
                Map.entry("/v1/read", api::read),
                Map.entry("/v1/players", api::players),
                Map.entry("/v1/banned", api::banned),
                Map.entry("/v1/effects/list", request -> api.stuckEffects()));
        actions = Map.ofEntries(
                Map.entry("/v1/submit", api::submit),
                Map.entry("/v1/kick", api::kick),
                Map.entry("/v1/ban", api::ban),
                Map.entry("/v1/unban", api::unban),
                Map.entry("/v1/release", api::release),
                Map.entry("/v1/close", api::close),
                Map.entry("/v1/delete", api::delete),
                Map.entry("/v1/record", api::record),
                Map.entry("/v1/effects/retry", request -> api.retryEffects()),
                Map.entry("/v1/effects/skip", api::skipEffect));
    }

    /** Answers a request. The future never fails: an error becomes a response. */
    CompletableFuture<Response> answer(Call call) {
        try {
            return route(call).exceptionally(AdminRoutes::explain);
        } catch (RuntimeException e) {
            return CompletableFuture.completedFuture(explain(e));
        }
    }

    private CompletableFuture<Response> route(Call call) {
        // Another site can point its own name at loopback, and its pages then count as this port's own.
        if (onLoopback
                && !SocketAddresses.isLoopback(
                        call.headers.get("Host", "localhost").replaceFirst(":\\d+$", ""))) {
            return refuse(403, "on loopback, the admin port answers only to loopback names");
        }
        Response file = ConsoleFiles.find(call.path);
        if (file != null) {
            return token == null
                    ? refuse(404, "the console is off, since there is no admin token")
                    : get(call, () -> CompletableFuture.completedFuture(file));
        }
        Supplier<CompletableFuture<Response>> probe = probes.get(call.path);
        RequestOrigin origin = RequestOrigin.of(call.headers);
        // A probe takes no token, so it cannot tell the console from a page that has rebound its name.
        if (origin == RequestOrigin.OTHER_PAGE || (origin == RequestOrigin.OWN_PAGE && probe != null)) {
            return refuse(403, "the admin port is not for web pages, other than its console");
        }
        return probe != null ? get(call, probe) : post(call);
    }

    /** A room's name may hold a player's id or a private code, so only those who have the token are told of one. */
    private static CompletableFuture<MirrorStatus> status(
            AdminPort.Subject subject, Telemetry telemetry, boolean namesRooms) {
        ServerHealth health = subject.health();
        return subject.driver()
                .call(telemetry::sample)
                .thenCombineAsync(
                        health.problems(namesRooms),
                        (sample, problems) -> sample.status().with(namesRooms, problems, health.backlogs()));
    }

    private static CompletableFuture<Response> get(Call call, Supplier<CompletableFuture<Response>> answer) {
        return call.method.equals("GET")
                ? answer.get().orTimeout(PROBE_SECONDS, TimeUnit.SECONDS)
                : refuse(405, "use GET");
    }

    private CompletableFuture<Response> post(Call call) {
        Endpoint action = actions.get(call.path);
        Endpoint endpoint = action != null ? action : queries.get(call.path);
        if (endpoint == null) {
            return refuse(404, "there is no such endpoint");
        } else if (token == null) {
            return refuse(404, "the backend's endpoints are off, since there is no admin token");
        } else if (!bears(token, call.headers.get("Authorization", ""))) {
            return refuse(401, "send the admin token, as Authorization: Bearer TOKEN");
        } else if (!call.method.equals("POST")) {
            return refuse(405, "use POST");
        }
        CompletableFuture<Response> answer = endpoint.answer(call.body)
                .orTimeout(BACKEND_SECONDS, TimeUnit.SECONDS)
                .thenApply(AdminRoutes::json)
                .exceptionally(AdminRoutes::explain);
        return action == null
                ? answer
                : answer.whenComplete((response, never) -> audit.write(call.caller, call.path, call.body, response));
    }

    /** The comparison's time depends only on the length of what was sent. */
    private static boolean bears(byte[] token, String authorization) {
        return authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())
                && MessageDigest.isEqual(
                        authorization.substring(BEARER.length()).strip().getBytes(UTF_8), token);
    }

    private static Response explain(Throwable failure) {
        Throwable cause = failure instanceof CompletionException ? requireNonNull(failure.getCause()) : failure;
        if (cause instanceof WrongMeshException wrong) {
            Map<String, String> fields = Map.of("error", String.valueOf(wrong.getMessage()), "mesh", wrong.mesh());
            return new Response(421, "application/json", json(fields).body());
        } else if (cause instanceof NoSuchRoomException) {
            Map<String, ?> fields = Map.of("error", String.valueOf(cause.getMessage()), "exists", false);
            return new Response(404, "application/json", json(fields).body());
        } else if (cause instanceof IllegalArgumentException) {
            return error(400, String.valueOf(cause.getMessage()));
        } else if (cause instanceof TimeoutException) {
            return error(503, "there was no answer in time: send the same request again");
        } else if (cause instanceof IllegalStateException || cause instanceof RejectedExecutionException) {
            return error(503, String.valueOf(cause.getMessage()));
        }
        LOG.warn("An admin request failed", cause);
        return error(500, "the request failed: see the mirror's log");
    }

    private static CompletableFuture<Response> refuse(int status, String why) {
        return CompletableFuture.completedFuture(error(status, why));
    }

    static Response error(int status, String why) {
        return new Response(
                status, "application/json", json(Map.of("error", why)).body());
    }

    private static Response json(Object value) {
        return Response.json(ApiRequest.JSON.writeValueAsString(value) + "\n");
    }
}
