package dev.mirrorwarp.wire.client;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.wire.protocol.ClientMessage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Finds the nearest mirror that answers, by connecting to all at once and pinging each. Unreachable ones are retried in
 * rounds, with back-off. The runners-up stay connected until the search stops, in case the winner refuses the client.
 */
final class MirrorSelector {
    /** A connection that has not joined. */
    static final class Probe {
        final String address;
        final Connection connection;
        private final long dialledMicros;
        private long answeredMicros;
        private GameClock.@Nullable Sample sample;

        private Probe(String address, Connection connection, long dialledMicros) {
            this.address = address;
            this.connection = connection;
            this.dialledMicros = dialledMicros;
        }

        GameClock.Sample sample() {
            return requireNonNull(sample);
        }
    }

    static final long NEVER = Long.MAX_VALUE;

    private static final int MAX_LEARNED = 64;
    private static final long PROBE_MICROS = 5_000_000;
    private static final long FIRST_BACK_OFF_MICROS = 250_000;
    private static final int MAX_DOUBLINGS = 4;

    /** How long the first answer waits for a nearer mirror whose handshake was slower. */
    private static final long RUN_OFF_MICROS = 50_000;

    /** For this long after a mirror has turned the client away, it is the last resort. */
    private static final long SHUN_MICROS = 10_000_000;

    private static final long SHUNNED_RUN_OFF_MICROS = 1_000_000;

    private final List<String> given;
    private final Connection.Dialer dialer;
    private final RandomGenerator random;
    private final Set<String> addresses;
    private final List<Probe> probes = new ArrayList<>();
    private final Map<String, Long> shunnedUntilMicros = new LinkedHashMap<>();
    private boolean running;
    private int rounds;
    private long nextRoundMicros;

    MirrorSelector(List<String> addresses, Connection.Dialer dialer, RandomGenerator random) {
        this.given = addresses;
        this.dialer = dialer;
        this.random = random;
        this.addresses = new LinkedHashSet<>(addresses);
    }

    /** Takes the addresses that a home has named, in place of those that the last one did. */
    void learn(List<String> named) {
        addresses.retainAll(given);
        named.stream().limit(MAX_LEARNED).forEach(addresses::add);
        shunnedUntilMicros.keySet().retainAll(addresses);
    }

    void shun(String address, long nowMicros) {
        shunnedUntilMicros.put(address, nowMicros + SHUN_MICROS);
    }

    /** Resets the back-off after a connection has lasted, so that the next search begins at once. */
    void forgive() {
        rounds = 0;
        nextRoundMicros = 0;
    }

    /** Begins or continues: gives up on old probes, and dials if a round is due. */
    void run(long nowMicros) {
        running = true;
        for (Probe probe : List.copyOf(probes)) {
            if (nowMicros - probe.dialledMicros >= PROBE_MICROS) {
                drop(probe.connection);
            }
        }
        if (nowMicros < nextRoundMicros) {
            return;
        }
        long backOff = FIRST_BACK_OFF_MICROS << Math.min(rounds++, MAX_DOUBLINGS);
        nextRoundMicros = nowMicros + backOff / 2 + (long) (random.nextDouble() * (double) backOff / 2);
        for (String address : addresses) {
            if (probes.stream().noneMatch(probe -> probe.address.equals(address))) {
                probes.add(new Probe(address, dialer.dial(address), nowMicros));
            }
        }
    }

    void stop() {
        running = false;
        probes.forEach(probe -> probe.connection.close());
        probes.clear();
    }

    void opened(Connection connection, long nowMicros) {
        find(connection).ifPresent(probe -> connection.send(new ClientMessage.Ping(nowMicros).encode()));
    }

    void answered(Connection connection, GameClock.Sample sample, long nowMicros) {
        find(connection).ifPresent(probe -> {
            probe.sample = sample;
            probe.answeredMicros = nowMicros;
        });
    }

    /** If the connection belongs to a probe, closes it and returns the probe. */
    Optional<Probe> drop(Connection connection) {
        Optional<Probe> found = find(connection);
        found.ifPresent(probe -> {
            probes.remove(probe);
            connection.close();
        });
        return found;
    }

    /** Hands over the best probe, once no better one is worth waiting for. */
    Optional<Probe> take(long nowMicros) {
        if (nowMicros < decisionMicros()) {
            return Optional.empty();
        }
        Optional<Probe> best = probes.stream()
                .filter(probe -> probe.sample != null)
                .min(Comparator.comparing(this::isShunned)
                        .thenComparingLong(probe -> probe.sample().roundTripMicros()));
        best.ifPresent(probes::remove);
        return best;
    }

    /** When {@link #take} will have a probe, if nothing more is heard. */
    long decisionMicros() {
        boolean allAnswered = probes.stream().allMatch(probe -> probe.sample != null);
        return probes.stream()
                .filter(probe -> probe.sample != null)
                .mapToLong(probe -> probe.answeredMicros
                        + (allAnswered ? 0 : isShunned(probe) ? SHUNNED_RUN_OFF_MICROS : RUN_OFF_MICROS))
                .min()
                .orElse(NEVER);
    }

    /** When it next needs to {@link #run}. */
    long deadlineMicros() {
        return running
                ? probes.stream()
                        .mapToLong(probe -> probe.dialledMicros + PROBE_MICROS)
                        .reduce(nextRoundMicros, Math::min)
                : NEVER;
    }

    private boolean isShunned(Probe probe) {
        return probe.answeredMicros < shunnedUntilMicros.getOrDefault(probe.address, 0L);
    }

    private Optional<Probe> find(Connection connection) {
        return probes.stream()
                .filter(probe -> probe.connection.equals(connection))
                .findFirst();
    }
}
