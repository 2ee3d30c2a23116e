package dev.mirrorwarp.cli.dev;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.cli.serve.GameLines;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Ruling;
import dev.mirrorwarp.core.node.Listener;
import dev.mirrorwarp.core.node.Listeners;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.core.rules.Runaway;
import dev.mirrorwarp.core.rules.UndeliveredException;
import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.server.MirrorServer;
import dev.mirrorwarp.sim.audit.NondeterminismScanner;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Collects what goes wrong in one build of a game's rules, on any of its mirrors. */
final class RuleMonitor implements Listener {
    private record Slowdown(String text, long sinceNanos) {}

    private static final long SLOWDOWN_SHOWN_NANOS = 10_000_000_000L;

    /** The mirrors' log has these already. */
    private final Problems errors = new Problems(error -> {});

    private final Problems hazards;
    private final Problems differences;
    private volatile Slowdown slowdown = new Slowdown("", System.nanoTime());

    RuleMonitor(Consumer<String> news) {
        Consumer<String> tell = finding -> news.accept("Determinism check: " + finding);
        hazards = new Problems(tell);
        differences = new Problems(tell);
    }

    void scan(Game game) {
        NondeterminismScanner.in(game).forEach(hazards::add);
        NondeterminismScanner.staticWritesIn(game).forEach(hazards::add);
    }

    /** Call before a mirror is made. */
    void attach(Hooks hooks) {
        hooks.onFailure(this::threw).listener(new Listeners(requireNonNull(hooks.listener()), this));
    }

    /** Call once it has started. */
    void attach(Mirror mirror) {
        mirror.rules().runTwice(differences::add);
    }

    /** Some rules that are not deterministic break an invariant of the engine's, which stops the mirror. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows it.
    void attach(MirrorServer server) {
        server.stopped().exceptionally(failure -> {
            errors.add("a mirror has stopped: "
                    + Objects.requireNonNullElse(failure.getCause(), failure).getMessage());
            return null;
        });
    }

    /** What has thrown or run away. */
    List<String> errors() {
        return errors.list();
    }

    /** Which room has just been slowed, or nothing. That is no error, since a busy machine or the Load slider does it too. */
    String slowdown() {
        Slowdown last = slowdown;
        return System.nanoTime() - last.sinceNanos < SLOWDOWN_SHOWN_NANOS ? last.text : "";
    }

    /** What is not deterministic. */
    List<String> findings() {
        return Stream.concat(hazards.list().stream(), differences.list().stream())
                .toList();
    }

    private void threw(String what, Throwable cause) {
        if (cause instanceof Runaway runaway) {
            errors.add(runaway.description());
            return;
        }
        // The JVM leaves the stack trace out of an exception that it has thrown very often.
        if (cause.getStackTrace().length == 0 && !errors().isEmpty()) {
            return;
        }
        List<String> lines = GameLines.of(cause);
        errors.add((lines.isEmpty() ? "" : lines.get(0) + ": ") + what + ": " + cause
                + lines.stream().skip(1).map("\n    called from "::concat).collect(Collectors.joining()));
    }

    @Override
    public void finalized(Cut cut, long gameMicros) {
        for (Cut.Receipt receipt : cut.receipts().notable()) {
            Ruling ruling = receipt.ruling();
            if (ruling != null && ruling.failsItsEvent()) {
                errors.add("an event failed in room \"" + ruling.room() + "\": " + ruling.cause());
            } else if (ruling != null) {
                slowdown = new Slowdown(
                        "Room \"" + ruling.room() + "\" is slowed: " + ruling.cause() + ".", System.nanoTime());
            } else if (receipt.cause() instanceof UndeliveredException undelivered) {
                errors.add("a message came back, and is dropped: " + undelivered.getMessage());
            }
        }
    }

    @Override
    public void diverged(String peer, long cut, String firstDifference) {
        differences.add("the mirrors' worlds differ, first in " + firstDifference);
    }
}
