package dev.mirrorwarp.sim;

import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.client.Connection;
import dev.mirrorwarp.wire.client.Plan;
import dev.mirrorwarp.wire.client.Player;
import dev.mirrorwarp.wire.client.Receipt;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.function.ToLongFunction;

/** Drives the production client in virtual time. Its plan's addresses are mirrors' names, and its token is its name. */
public final class SimulatedPlayer {
    private static final long NEVER = Long.MAX_VALUE;

    private final VirtualTime time;
    private final Function<String, SimulatedMirror> mirrors;
    private final ToLongFunction<String> oneWayMicros;
    private final long startMicros;
    private final Player player;
    private final Map<SimulatedSocket, String> sockets = new LinkedHashMap<>();
    private final Set<String> unreachable = new HashSet<>();
    private final List<Runnable> missed = new ArrayList<>();
    private Consumer<Bytes> tap = message -> {};
    private long wakeMicros = NEVER;
    private long thawMicros;
    private boolean telling;

    SimulatedPlayer(
            Plan plan,
            Function<String, SimulatedMirror> mirrors,
            ToLongFunction<String> oneWayMicros,
            VirtualTime time,
            Random random) {
        this.time = time;
        this.mirrors = mirrors;
        this.oneWayMicros = oneWayMicros;
        startMicros = time.micros();
        player = new Player(plan, this::dial, random);
        drive(Player::tick);
    }

    /** Sends a command, and returns a list to which its receipts are added as they come. */
    public List<Receipt> send(Record command) {
        List<Receipt> receipts = new ArrayList<>();
        player.send(command, receipts::add);
        drive((logic, now) -> {});
        return Collections.unmodifiableList(receipts);
    }

    public void leave() {
        drive((logic, now) -> logic.leave());
    }

    /** The client itself, to look at. Feed it through this class alone. */
    public Player player() {
        return player;
    }

    /** What the player's own clock reads. */
    public long clockMicros() {
        return time.micros() - startMicros;
    }

    /** The connections that the player has not closed, oldest first. While it plays, that is one. */
    public List<SimulatedSocket> sockets() {
        return List.copyOf(sockets.keySet());
    }

    /** Silences the player's connections to a mirror, and those that it makes until it may {@link #reach} it. */
    public void cutOff(String mirror) {
        unreachable.add(mirror);
        sockets.forEach((socket, address) -> {
            if (address.equals(mirror)) {
                socket.silence();
            }
        });
    }

    public void reach(String mirror) {
        unreachable.remove(mirror);
    }

    /** Stops the client as a browser stops a hidden tab: it reads nothing and no timer rings. The timers wake first. */
    public void freeze(Duration duration) {
        thawMicros = time.micros() + duration.toNanos() / 1_000;
        time.after(duration.toNanos() / 1_000, () -> {
            List<Runnable> due = List.copyOf(missed);
            missed.clear();
            due.forEach(Runnable::run);
            sockets().forEach(SimulatedSocket::read);
        });
    }

    /** Shows each message that a mirror writes to one of the player's sockets. */
    public void tap(Consumer<Bytes> tap) {
        this.tap = tap;
    }

    boolean isFrozen() {
        return time.micros() < thawMicros;
    }

    void overhear(Bytes message) {
        tap.accept(message);
    }

    void forget(SimulatedSocket socket) {
        sockets.remove(socket);
    }

    void drive(ObjLongConsumer<Player> step) {
        if (isFrozen()) {
            missed.add(() -> drive(step));
            return;
        }
        step.accept(player, clockMicros());
        long due = Math.max(clockMicros(), player.deadlineMicros());
        if (due < wakeMicros) {
            wakeMicros = due;
            time.after(due - clockMicros(), () -> drive((logic, now) -> wake(due)));
        }
        if (!telling) {
            telling = true;
            for (Runnable news = player.pollNews(); news != null; news = player.pollNews()) {
                news.run();
            }
            telling = false;
        }
    }

    private void wake(long dueMicros) {
        // A wake-up that was brought forward is still in the queue.
        if (dueMicros == wakeMicros) {
            wakeMicros = NEVER;
            player.tick(clockMicros());
        }
    }

    private Connection dial(String mirror) {
        SimulatedSocket socket =
                new SimulatedSocket(this, mirrors.apply(mirror), time, oneWayMicros.applyAsLong(mirror));
        sockets.put(socket, mirror);
        if (unreachable.contains(mirror)) {
            socket.silence();
        }
        socket.connect();
        return socket.line;
    }
}
