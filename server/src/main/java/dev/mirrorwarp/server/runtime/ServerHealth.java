package dev.mirrorwarp.server.runtime;

import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.core.node.forwarding.MeshBacklog;
import dev.mirrorwarp.server.Backend;
import dev.mirrorwarp.server.Jwt;
import dev.mirrorwarp.server.gateway.Gateway;
import dev.mirrorwarp.server.gateway.Tls;
import dev.mirrorwarp.server.meshes.BacklogMonitor;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** What keeps a mirror from doing its job although it is in the mesh, as problems for its status and as metrics. */
public final class ServerHealth implements MeterBinder {
    private static final int MAX_NAMED_EFFECTS = 20;
    private static final long MAX_EFFECT_LAG_SECONDS = 30;
    private static final long OVERLOAD_MEMORY_SECONDS = 5;
    private static final long KEY_CHECK_SECONDS = 10;

    private final ServerConfig config;
    private final FinalEffectDispatcher effects;
    private final Gateway gateway;
    private final BacklogMonitor forwarding;
    private long refusals;
    private long calmNanos = System.nanoTime();
    private long keysDueNanos = System.nanoTime() + TimeUnit.SECONDS.toNanos(KEY_CHECK_SECONDS);
    private volatile boolean hasKeyProblem;
    private volatile long gameMicros;
    private volatile List<String> limitsReached = List.of();

    ServerHealth(ServerConfig config, FinalEffectDispatcher effects, Gateway gateway, BacklogMonitor forwarding) {
        this.forwarding = forwarding;
        this.config = config;
        this.effects = effects;
        this.gateway = gateway;
    }

    /** Call it a few times a second, on the mirror's thread. */
    void observe(Mirror mirror, boolean isDiskLow) {
        long now = System.nanoTime();
        if (mirror.counters().get(Counter.OVERLOADED) > refusals) {
            refusals = mirror.counters().get(Counter.OVERLOADED);
            calmNanos = now + TimeUnit.SECONDS.toNanos(OVERLOAD_MEMORY_SECONDS);
        }
        List<String> reached = new ArrayList<>();
        if (now - calmNanos < 0) {
            reached.add("has refused commands for load in the last " + OVERLOAD_MEMORY_SECONDS + " seconds");
        }
        if (!mirror.takesMoreRooms()) {
            reached.add("takes no more rooms, for its limit on rooms or for want of memory");
        }
        if (gateway.isFull()) {
            reached.add("takes no more connections, since it has reached its limit");
        }
        if (isDiskLow) {
            reached.add("is nearly out of disk space");
        }
        limitsReached = reached;
        gameMicros = mirror.gameMicros();
        mirror.setTroubled(!reached.isEmpty()
                || effects.stuckCount() > 0
                || effectLagSeconds() > MAX_EFFECT_LAG_SECONDS
                || hasKeyProblem);
        if (now - keysDueNanos >= 0 && (config.tls() != null || config.authenticator() instanceof Jwt)) {
            keysDueNanos = now + TimeUnit.SECONDS.toNanos(KEY_CHECK_SECONDS);
            // On another thread, since it may read a file or ask a provider.
            var unused = CompletableFuture.runAsync(
                    () -> hasKeyProblem = !keyProblems().isEmpty());
        }
    }

    /** Each is words that follow the mirror's name. Unless {@code namesRooms}, they quote nothing of the game's. */
    public CompletableFuture<List<String>> problems(boolean namesRooms) {
        return CompletableFuture.supplyAsync(() -> {
            List<String> problems = new ArrayList<>(limitsReached);
            problems.addAll(effectProblems(namesRooms));
            problems.addAll(keyProblems());
            problems.addAll(forwarding.problems());
            return problems;
        });
    }

    public List<MeshBacklog> backlogs() {
        return forwarding.backlogs();
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        forwarding.bindTo(registry);
        FunctionCounter.builder("mirrorwarp.effects.handled", effects, all -> all.handled.doubleValue())
                .description("Effects whose onFinal handlers have returned")
                .register(registry);
        FunctionCounter.builder("mirrorwarp.effect.failures", effects, all -> all.failures.doubleValue())
                .description("Times that an onFinal handler threw")
                .register(registry);
        Gauge.builder("mirrorwarp.effects.stuck", effects::stuckCount)
                .description("Effects that wait for a handler which throws or does not return")
                .register(registry);
        Gauge.builder("mirrorwarp.effect.lag.seconds", this::effectLagSeconds)
                .description("The age of the oldest effect that a handler is not done with")
                .register(registry);
        Tls tls = config.tls();
        if (tls != null) {
            Gauge.builder(
                            "mirrorwarp.certificate.expiry.timestamp.seconds",
                            () -> tls.expiry().getEpochSecond())
                    .description("When its TLS certificate expires, in seconds since 1970")
                    .register(registry);
        }
    }

    private List<String> keyProblems() {
        List<String> problems = new ArrayList<>();
        Optional.ofNullable(config.tls()).flatMap(Tls::problem).ifPresent(problems::add);
        if (config.authenticator() instanceof Jwt jwt) {
            jwt.problem().ifPresent(problems::add);
        }
        return problems;
    }

    private List<String> effectProblems(boolean namesRooms) {
        List<Backend.StuckEffect> stuck = effects.stuck();
        List<String> problems = new ArrayList<>();
        int named = namesRooms ? MAX_NAMED_EFFECTS : 0;
        stuck.stream()
                .limit(named)
                .forEach(effect ->
                        problems.add("has stuck effects in room \"" + effect.room() + "\": " + effect.waiting()
                                + ", from " + effect.type() + " " + effect.id() + " on (see mirrorwarp effects list)"));
        if (stuck.size() > named) {
            problems.add("has stuck effects in " + stuck.size() + (stuck.size() == 1 ? " room" : " rooms")
                    + " (see mirrorwarp effects list)");
        }
        long lagSeconds = (long) effectLagSeconds();
        if (stuck.isEmpty() && lagSeconds > MAX_EFFECT_LAG_SECONDS) {
            problems.add("has onFinal handlers that are " + lagSeconds + " seconds behind");
        }
        return problems;
    }

    private double effectLagSeconds() {
        long now = gameMicros;
        return Math.max(0, now - effects.oldestMicros().orElse(now)) / 1e6;
    }
}
