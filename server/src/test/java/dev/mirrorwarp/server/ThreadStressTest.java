package dev.mirrorwarp.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.event.Verdict;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.core.node.Listener;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.sim.audit.Audit;
import dev.mirrorwarp.sim.audit.RandomGame;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real mirrors with different numbers of threads, held against one machine that runs every event in order. */
@Timeout(120)
class ThreadStressTest {
    private static final List<Integer> THREADS = List.of(1, 2, 5);
    private static final int ROOMS = 60;
    private static final int COMMANDS = 12_000;

    /** Takes long enough for its thread to be left to finish alone. */
    record Dawdle() {}

    /** Overflows the stack on whichever mirror's thread happens to, and never for the oracle. */
    record Gamble() {}

    private final List<MirrorServer> servers = new ArrayList<>();
    private volatile Secret secret;

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        servers.forEach(MirrorServer::kill);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void everyFinalCutIsThatOfSequentialExecution(long seed) throws InterruptedException {
        Random random = new Random(seed);
        RandomGame rules = new RandomGame(random);
        Game game = rules.builder()
                .command(Dawdle.class, (dawdle, world) -> LockSupport.parkNanos(isRoomThread() ? 60_000_000 : 0))
                .command(Gamble.class, (gamble, world) -> {
                    if (isRoomThread() && ThreadLocalRandom.current().nextBoolean()) {
                        throw new StackOverflowError();
                    }
                })
                .build();
        Audit audit = new Audit(() -> new GameRules(game, () -> secret));
        start(game, audit);

        for (int number = 1; number <= COMMANDS; number++) {
            // Most go to a few rooms, and the others are left alone for long enough to sleep.
            String room = "room " + random.nextInt(random.nextInt(50) == 0 ? ROOMS : 6);
            Record value =
                    number % 3_000 == 0 ? new Gamble() : number % 500 == 0 ? new Dawdle() : rules.command(random);
            int home = random.nextInt(servers.size());
            CompletableFuture<Verdict> verdict =
                    servers.get(home).engine().submit(new Command(room, new PlayerId("p" + home), number, value));
            if (number % 20 == 0) {
                verdict.join();
                Thread.sleep(5);
            }
        }

        long last =
                Cuts.reachedAt(servers.get(0).engine().call(Mirror::gameMicros).join()) + 10;
        for (MirrorServer server : servers) {
            // A violation stops the mirror that met it, and the call then fails.
            Diary.await(() -> server.engine()
                    .call(mirror -> mirror.lastFinal().number() >= last)
                    .join());
        }
        assertThat(servers)
                .allSatisfy(server -> assertThat(server.engine()
                                .call(mirror -> mirror.counters().get(Counter.RULE_RUNS))
                                .join())
                        .isGreaterThan(COMMANDS / 4));
    }

    private void start(Game game, Audit audit) throws InterruptedException {
        for (int threads : THREADS) {
            String name = "with-" + threads;
            servers.add(MirrorServer.builder(game)
                    .name(name)
                    .port(0)
                    .meshSecret(Counting.SECRET)
                    .dataDirectory(folder.resolve(name))
                    .threads(threads)
                    // With more rooms than this awake, idle ones sleep at once.
                    .maxRooms(1)
                    .hooks(new Hooks().listener(locking(audit, audit.witness(name))))
                    .bind());
        }
        List<Member> mesh = servers.stream().map(MirrorServer::member).toList();
        servers.forEach(server -> server.start(mesh));
        Diary.await(() -> servers.stream()
                .allMatch(server -> server.engine().call(Mirror::isInSync).join()));
        secret = servers.get(0).engine().call(Mirror::worldSecret).join();
    }

    private static boolean isRoomThread() {
        return Thread.currentThread().getName().startsWith("room-");
    }

    /** An audit is for one thread at a time. */
    private static Listener locking(Object lock, Listener witness) {
        return (Listener) Proxy.newProxyInstance(
                Listener.class.getClassLoader(), new Class<?>[] {Listener.class}, (proxy, method, arguments) -> {
                    synchronized (lock) {
                        try {
                            return method.invoke(witness, arguments);
                        } catch (InvocationTargetException e) {
                            throw e.getCause();
                        }
                    }
                });
    }
}
