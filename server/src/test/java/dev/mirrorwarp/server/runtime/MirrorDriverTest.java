package dev.mirrorwarp.server.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.event.Verdict;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.link.Roster;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.core.node.Listener;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.core.node.Settings;
import dev.mirrorwarp.core.store.MemoryDisk;
import dev.mirrorwarp.server.net.Transport;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(60)
class MirrorDriverTest {
    record Append(String text) {}

    record Undeclared() {}

    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    private static final Table<Integer, String> LOG =
            Table.of("log", Integer.class, String.class).orElse("");
    private static final Game GAME = Game.builder("log")
            .table(LOG)
            .effect(Append.class)
            .command(Append.class, (append, world) -> {
                world.put(LOG, 0, world.get(LOG, 0) + append.text());
                world.emit(Audience.room(), new Append(world.get(LOG, 0)));
            })
            .build();

    private final List<MirrorDriver> mirrors = new ArrayList<>();

    /** For each mirror, the log as each final event left it. */
    private final List<List<String>> logs = new ArrayList<>();

    private long number;

    static Set<Transport> transports() {
        return EnumSet.of(Transport.NIO, Transport.best());
    }

    @AfterEach
    void close() {
        mirrors.forEach(MirrorDriver::close);
    }

    @ParameterizedTest
    @MethodSource("transports")
    void mirrorsAgreeOnConflictingAndSplitEvents(Transport transport) throws InterruptedException {
        start(transport, transport, Transport.NIO);

        for (int i = 0; i < 30; i++) {
            assertThat(submit(i % 3, new Append(i + " ")).join()).isEqualTo(Verdict.ACCEPTED);
        }
        submit(0, new Append("x".repeat(60_000))).join();

        await(() -> logs.stream().allMatch(log -> log.size() == 31));
        assertThat(logs).containsOnly(logs.get(0));
        assertThat(logs.get(0).get(30)).hasSize(10 * 2 + 20 * 3 + 60_000);
    }

    @ParameterizedTest
    @MethodSource("transports")
    void junkIsCountedAndDropped(Transport transport) throws IOException, InterruptedException {
        start(transport, transport);

        try (DatagramSocket socket = new DatagramSocket(ANY_PORT)) {
            for (int length : new int[] {1, 1_200, 1_201, 9_000}) {
                socket.send(new DatagramPacket(
                        new byte[length], length, mirrors.get(0).address()));
            }
            // Netty may swallow an empty datagram, which must not end the reading.
            socket.send(new DatagramPacket(new byte[0], 0, mirrors.get(0).address()));
        }
        submit(1, new Append("after")).join();

        await(() -> logs.get(0).contains("after"));
        Map<Counter, Long> counts =
                mirrors.get(0).call(mirror -> mirror.counters().snapshot()).join();
        assertThat(counts).containsEntry(Counter.DROPPED_OVERSIZED, 2L).containsEntry(Counter.DROPPED_FORGED, 1L);
        assertThat(counts.get(Counter.DROPPED_MALFORMED)).isBetween(1L, 2L);
    }

    @Test
    void callsThatWaitAreBounded() throws InterruptedException {
        start(Transport.best());
        MirrorDriver mirror = mirrors.get(0);
        CompletableFuture<Void> entered = new CompletableFuture<>();
        CompletableFuture<Void> gate = new CompletableFuture<>();
        List<CompletableFuture<?>> waiting = new ArrayList<>(List.of(mirror.call(blocked -> {
            entered.complete(null);
            return gate.join();
        })));
        entered.join();
        try {
            IntStream.range(0, MirrorDriver.MAX_WAITING_CALLS)
                    .forEach(i -> waiting.add(mirror.call(Mirror::isServing)));

            assertThat(submit(0, new Append("a"))).isCompletedWithValue(Verdict.OVERLOADED);
            assertThatThrownBy(mirror.call(Mirror::isServing)::join).hasMessageContaining("too many calls");
        } finally {
            gate.complete(null);
        }
        waiting.forEach(CompletableFuture::join);
        assertThat(mirror.call(Mirror::isServing).join()).isTrue();
    }

    @Test
    void errorStopsTheMirror() throws InterruptedException {
        start(Transport.best());

        assertThatThrownBy(mirrors.get(0).call(mirror -> {
                    throw new StackOverflowError();
                })::join)
                .hasMessageContaining("the mirror has stopped");

        assertThatThrownBy(mirrors.get(0).stopped().toCompletableFuture()::join)
                .hasCauseInstanceOf(StackOverflowError.class);
        assertThatThrownBy(submit(0, new Append("a"))::join).hasMessageContaining("the mirror has stopped");
    }

    @Test
    void badCommandFailsAlone() throws InterruptedException {
        start(Transport.best());

        assertThatThrownBy(submit(0, new Undeclared())::join).hasMessageContaining("declares no command Undeclared");
        assertThatThrownBy(submit(0, new Append(null))::join).hasCauseInstanceOf(IllegalArgumentException.class);

        submit(0, new Append("a")).join();
        await(() -> logs.get(0).contains("a"));
    }

    @ParameterizedTest
    @MethodSource("transports")
    void closingFreesThePortAndFailsLaterCalls(Transport transport) throws InterruptedException {
        start(transport);
        InetSocketAddress address = mirrors.get(0).address();
        assertThatThrownBy(() -> mirrors.add(new MirrorDriver(transport, address)))
                .hasMessageContaining("in use");

        mirrors.get(0).close();

        assertThat(mirrors.get(0).stopped().toCompletableFuture()).isCompleted();
        assertThatThrownBy(submit(0, new Append("a"))::join)
                .isInstanceOf(CompletionException.class)
                .hasMessageContaining("the mirror has stopped");
        mirrors.add(new MirrorDriver(transport, address));
    }

    private void start(Transport... transports) throws InterruptedException {
        Arrays.stream(transports).forEach(transport -> mirrors.add(new MirrorDriver(transport, ANY_PORT)));
        List<String> names = List.of("A", "B", "C").subList(0, mirrors.size());
        for (int i = 0; i < mirrors.size(); i++) {
            Roster roster = new Roster(names, i);
            List<String> log = new CopyOnWriteArrayList<>();
            logs.add(log);
            Listener listener = new Listener() {
                @Override
                public void finalized(Cut cut, long gameMicros) {
                    cut.effects().forEach(effect -> log.add(((Append) effect.value()).text()));
                }
            };
            mirrors.get(i)
                    .start(
                            (entropy, now) -> new Mirror(
                                    new Mirror.Setup(
                                            GAME,
                                            roster,
                                            new Secret(new byte[32]),
                                            Settings.DEFAULT,
                                            new MemoryDisk(),
                                            listener),
                                    entropy,
                                    now),
                            IntStream.range(0, mirrors.size())
                                    .boxed()
                                    .collect(Collectors.toMap(
                                            roster.names()::get,
                                            n -> mirrors.get(n).address())),
                            MirrorDriver.monotonicClock());
        }
        await(() -> mirrors.stream()
                .allMatch(mirror -> mirror.call(Mirror::isInSync).join()));
    }

    private CompletableFuture<Verdict> submit(int home, Record value) {
        return mirrors.get(home).submit(new Command("room", new PlayerId("p" + home), ++number, value));
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(10);
        }
    }
}
