package dev.mirrorwarp.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
@SuppressWarnings("SameNameButDifferent") // Two versions of one game.
class RollingUpgradeTest {
    private static final class One {
        record Hero(String name, int gold) {}

        record Enlist(int number) {}

        static final Table<Integer, Hero> HEROES = Table.of("heroes", Integer.class, Hero.class);
        static final Game GAME = Game.builder("guild")
                .table(HEROES)
                .serverCommand(
                        Enlist.class,
                        (enlist, world) ->
                                world.put(HEROES, enlist.number, new Hero("hero " + enlist.number, enlist.number)))
                .build();
    }

    private static final class Two {
        record Hero(String name, long copper, int level) {}

        record Enlist(int number) {}

        static final Table<Integer, Hero> HEROES = Table.of("heroes", Integer.class, Hero.class);
        static final Game GAME = Game.builder("guild")
                .version(2)
                .table(HEROES)
                .migrate(1, One.Hero.class, Hero.class, old -> new Hero(old.name, 100L * old.gold, 1))
                .serverCommand(
                        Enlist.class, (enlist, world) -> world.put(HEROES, enlist.number, new Hero("novice", 0, 0)))
                .build();
    }

    private static final List<String> NAMES = List.of("a", "b", "c");

    private final MirrorServer[] servers = new MirrorServer[3];
    private final Map<Integer, Two.Hero> expected = new TreeMap<>();

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        Stream.of(servers).filter(Objects::nonNull).forEach(MirrorServer::kill);
    }

    @Test
    void aRunningMeshOnSqliteKeepsEveryValueThroughAnUpgrade() throws Exception {
        Arrays.setAll(servers, i -> builder(One.GAME, i).bind());
        List<Member> mesh = Stream.of(servers).map(MirrorServer::member).toList();
        Stream.of(servers).forEach(server -> server.start(mesh));
        enlist(0, 150, number -> servers[number % 3]);

        for (int i = 0; i < 3; i++) {
            servers[i].close();
            servers[i] = builder(Two.GAME, i).mesh(mesh).start();
            if (i == 0) {
                // The old majority plays on, so the first upgraded disk falls behind.
                enlist(150, 200, number -> servers[1]);
            }
        }

        for (int i = 0; i < 3; i++) {
            servers[i]
                    .backend()
                    .submit("hall", "new " + i, new Two.Enlist(1_000 + i))
                    .get();
            expected.put(1_000 + i, new Two.Hero("novice", 0, 0));
            // A key from before the upgrade is remembered, so this changes nothing.
            servers[i].backend().submit("hall", "key " + i, new Two.Enlist(i)).get();
            assertThat(servers[i]
                            .backend()
                            .read("hall", state -> state.scan(Two.HEROES))
                            .get())
                    .isEqualTo(expected);
        }
    }

    private void enlist(int from, int to, IntFunction<MirrorServer> home) {
        List<CompletableFuture<Backend.Answer>> answers = new ArrayList<>();
        for (int number = from; number < to; number++) {
            answers.add(home.apply(number).backend().submit("hall", "key " + number, new One.Enlist(number)));
            expected.put(number, new Two.Hero("hero " + number, 100L * number, 1));
        }
        assertThat(answers)
                .allSatisfy(answer -> assertThat(answer.get().outcome()).isEqualTo(Backend.Outcome.APPLIED));
    }

    private MirrorServer.Builder builder(Game game, int number) {
        return MirrorServer.builder(game)
                .name(NAMES.get(number))
                .port(0)
                .meshSecret("s".repeat(32))
                .dataDirectory(folder.resolve(NAMES.get(number)));
    }
}
