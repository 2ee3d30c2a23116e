package dev.mirrorwarp.sim;

import dev.mirrorwarp.core.Mirror;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.link.Network;
import dev.mirrorwarp.core.players.Command;
import dev.mirrorwarp.core.players.Verdict;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Drives one production mirror in virtual time. Datagrams and commands are taken in the moment they come. Each rule run
 * then keeps the machine busy for its cost, during which the mirror neither works nor sends.
 *
 * <p>As on a server, an {@link Error} stops the mirror for good. It is thrown to whoever runs the simulation.
 */
public final class SimulatedMirror {
    private static final long NEVER = Long.MAX_VALUE;

    /** A server flushes between runs. One kept silent by a queue of commands would take the gap for a jump of its clock. */
    private static final long MAX_SILENCE_MICROS = 500_000;

    private final Mirror mirror;
    private final Machine machine;
    private final VirtualTime time;
    private final Network network;
    private final Set<SimulatedSocket> sockets = new LinkedHashSet<>();
    private long clockStepMicros;
    private long busyUntilMicros;
    private long flushByMicros;
    private long chargedRuns;
    private long wakeMicros = NEVER;
    private @Nullable Error fault;

    SimulatedMirror(Mirror mirror, Machine machine, VirtualTime time, Network network) {
        this.mirror = mirror;
        this.machine = machine;
        this.time = time;
        this.network = network;
        reschedule();
    }

    public Verdict submit(Command command) {
        if (fault != null) {
            throw new IllegalStateException("the mirror has stopped", fault);
        }
        try {
            Verdict verdict = mirror.submit(command, clockMicros());
            reschedule();
            return verdict;
        } catch (Error e) {
            fault = e;
            throw e;
        }
    }

    /** Hands the mirror a datagram now, as the network does. */
    public void receive(byte[] datagram) {
        step(() -> mirror.receive(datagram, datagram.length, clockMicros()));
    }

    /** Moves the machine's clock at a stroke, forward or back. */
    public void stepClock(Duration step) {
        clockStepMicros += step.toNanos() / 1_000;
    }

    /** The mirror itself, to look at. Feed it through this class alone. */
    public Mirror mirror() {
        return mirror;
    }

    public long count(Counter counter) {
        return mirror.counters().get(counter);
    }

    /** Takes a player's connection, unless the mirror has stopped. */
    boolean accept(SimulatedSocket socket, ObjLongConsumer<Mirror> opening) {
        if (fault == null) {
            sockets.add(socket);
            serve(opening);
        }
        return fault == null;
    }

    void serve(ObjLongConsumer<Mirror> call) {
        step(() -> call.accept(mirror, clockMicros()));
    }

    void forget(SimulatedSocket socket) {
        sockets.remove(socket);
    }

    private void wake() {
        // A wake-up that was brought forward or put off is still in the queue.
        if (time.micros() == wakeMicros) {
            wakeMicros = NEVER;
            step(this::poll);
        }
    }

    private void poll() {
        boolean free = time.micros() >= busyUntilMicros;
        while (free && owedMicros() == 0 && mirror.work(clockMicros())) {}
        if (free || time.micros() >= flushByMicros) {
            mirror.flush(clockMicros(), network);
            flushByMicros = time.micros() + Math.max(MAX_SILENCE_MICROS, machine.costMicros());
        }
    }

    private void step(Runnable step) {
        if (fault == null) {
            try {
                step.run();
                reschedule();
            } catch (Error e) {
                fault = e;
                throw e;
            }
        }
    }

    private void reschedule() {
        busyUntilMicros = Math.max(busyUntilMicros, time.micros()) + owedMicros();
        chargedRuns = count(Counter.RULE_RUNS);
        long due = Math.max(Math.min(busyUntilMicros, flushByMicros), time.micros() + mirror.idleMicros());
        if (due < wakeMicros) {
            wakeMicros = due;
            time.after(due - time.micros(), this::wake);
        }
    }

    private long owedMicros() {
        return (count(Counter.RULE_RUNS) - chargedRuns) * machine.costMicros();
    }

    private long clockMicros() {
        return machine.clockMicros(time.micros()) + clockStepMicros;
    }
}
