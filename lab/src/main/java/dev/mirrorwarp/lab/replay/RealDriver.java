package dev.mirrorwarp.lab.replay;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.Settings;
import dev.mirrorwarp.core.membership.Roster;
import dev.mirrorwarp.lab.input.Row;
import dev.mirrorwarp.lab.input.Trace;
import dev.mirrorwarp.server.UdpMirror;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Plays a match in real time, with a process for each mirror and UDP through a {@link Relay} between them. */
public final class RealDriver implements Driver {
    private static final long WATCH_MICROS = 20_000;

    private final double speed;

    /** {@code speed} divides the trace's times, and not the network's. */
    public RealDriver(double speed) {
        this.speed = speed;
    }

    @Override
    public List<Figures> play(Trace trace, Mesh mesh, @Nullable Path histories, LongConsumer progress) {
        List<Child> children = new CopyOnWriteArrayList<>();
        try (Cleanup processes = new Cleanup(() -> children.forEach(Child::close))) {
            mesh.names().forEach(name -> processes.unlessEnding(() -> children.add(new Child(name))));
            await(children, child -> child.port != 0);
            List<InetSocketAddress> addresses = children.stream()
                    .map(child -> MirrorProcess.loopback(child.port))
                    .toList();
            try (Relay relay = new Relay(addresses, mesh.routes(), mesh.seed())) {
                start(children, mesh, relay, histories, trace.rows().size());
                await(children, child -> child.inSync);
                feed(children, trace, mesh, progress);
                return children.stream()
                        .map(child -> requireNonNull(child.figures))
                        .toList();
            }
        }
    }

    private static void start(List<Child> children, Mesh mesh, Relay relay, @Nullable Path histories, int rows) {
        byte[] secret = new byte[32];
        new SecureRandom().nextBytes(secret);
        Settings settings = mesh.settings();
        for (int i = 0; i < children.size(); i++) {
            children.get(i)
                    .send(new Pipe.Start(
                            new Roster(mesh.names(), i),
                            mesh.sites().get(i),
                            relay.standIns().stream()
                                    .map(InetSocketAddress::getPort)
                                    .toList(),
                            HexFormat.of().formatHex(secret),
                            settings.scheme(),
                            settings.shedding(),
                            settings.deadlineMicros(),
                            Optional.ofNullable(
                                    histories == null
                                            ? null
                                            : histories.resolve("" + i).toString()),
                            rows));
        }
    }

    /** Hands each row to its home when it is due, until every mirror has reported. */
    private void feed(List<Child> children, Trace trace, Mesh mesh, LongConsumer progress) {
        ToIntFunction<Row> homes = mesh.homes(trace);
        List<Row> rows = trace.rows();
        LongSupplier clockMicros = UdpMirror.monotonicClock();
        Watchdog watchdog = new Watchdog(mesh);
        int played = 0;
        while (children.stream().anyMatch(child -> child.figures == null)) {
            children.forEach(Child::requireAlive);
            int first = played;
            for (long now = clockMicros.getAsLong(); played < rows.size() && dueMicros(rows.get(played)) <= now; ) {
                played++;
            }
            rows.subList(first, played).stream()
                    .collect(Collectors.groupingBy(homes::applyAsInt))
                    .forEach((home, due) -> children.get(home).send(new Pipe.Play(due)));
            long done =
                    children.stream().mapToLong(child -> child.finalRows).min().orElseThrow();
            watchdog.check(played, done, clockMicros.getAsLong());
            progress.accept(done);
            long wait = played < rows.size() ? dueMicros(rows.get(played)) - clockMicros.getAsLong() : WATCH_MICROS;
            LockSupport.parkNanos(1_000 * Math.min(wait, WATCH_MICROS));
        }
        progress.accept(rows.size());
    }

    private long dueMicros(Row row) {
        return (long) ((double) row.micros() / speed);
    }

    private static void await(List<Child> children, Predicate<Child> condition) {
        long start = System.nanoTime();
        while (!children.stream().allMatch(condition)) {
            children.forEach(Child::requireAlive);
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw ReplayException.noMesh(PATIENCE);
            }
            LockSupport.parkNanos(1_000 * WATCH_MICROS);
        }
    }
}
