package dev.mirrorwarp.sim.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Index;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.core.store.Disk;
import dev.mirrorwarp.core.store.EffectQueue;
import dev.mirrorwarp.core.store.Export;
import dev.mirrorwarp.core.store.Import;
import dev.mirrorwarp.core.store.MemoryDisk;
import dev.mirrorwarp.sim.SimulatedMirror;
import dev.mirrorwarp.sim.Simulation;
import dev.mirrorwarp.wire.Bytes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@SuppressWarnings("SameNameButDifferent") // Two versions of one game.
class UpgradeTest {
    private static final class One {
        record Hero(String name, int gold, List<String> bag) {}

        record Enlist(int number) {}

        record Bless(int number, int gold) {}

        record Joined(Hero hero) {}

        static final Table<Integer, Hero> HEROES = Table.of("heroes", Integer.class, Hero.class);
        static final Table<String, Double> SCRATCH = Table.of("scratch", String.class, Double.class);

        static final Game GAME = Game.builder("guild")
                .table(HEROES)
                .table(SCRATCH)
                .onFinal(Joined.class, (joined, id, room) -> {})
                .command(Enlist.class, (enlist, world) -> {
                    Hero hero = new Hero("hero " + enlist.number, enlist.number, List.of("rope"));
                    world.put(HEROES, enlist.number, hero);
                    world.put(SCRATCH, "odd", Double.NaN);
                    world.emit(Audience.nobody(), new Joined(hero));
                    world.schedule(Duration.ofMinutes(1), new Bless(enlist.number, 7));
                })
                .timer(Bless.class, (bless, world) -> {})
                .build();
    }

    private static final class Two {
        record Purse(long copper) {}

        record Hero(String name, Purse gold, Set<String> bag, int level, Optional<String> title) {}

        record Reward(long number, Purse gold) {}

        record Joined(Hero hero) {}

        static final Table<Long, Hero> MEMBERS = Table.of("members", Long.class, Hero.class);

        static Game.Builder unfinished() {
            return Game.builder("guild")
                    .version(2)
                    .index(Index.of(MEMBERS, Boolean.class, (number, hero) -> number % 2 == 0))
                    .renamed("heroes", "members")
                    .renamed("Bless", "Reward")
                    .dropped("scratch")
                    .migrate(1, Integer.class, Purse.class, gold -> new Purse(100L * gold))
                    .onFinal(Joined.class, (joined, id, room) -> {})
                    .timer(Reward.class, (reward, world) -> {
                        Hero hero = world.get(MEMBERS, reward.number);
                        Purse gold = new Purse(hero.gold.copper + reward.gold.copper);
                        world.put(MEMBERS, reward.number, new Hero(hero.name, gold, hero.bag, hero.level, hero.title));
                    });
        }

        static final Game GAME =
                unfinished().fieldDefault(Hero.class, "level", 1).build();

        static Hero hero(long number, long copper) {
            return new Hero("hero " + number, new Purse(copper), Set.of("rope"), 1, Optional.empty());
        }
    }

    private static final int HEROES = 50;
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Game[] games = {One.GAME, One.GAME, One.GAME};
    private final Simulation mesh = Simulation.of(One.GAME, List.of("a", "b", "c"))
            .games(number -> games[number])
            .build();

    @BeforeEach
    void enlist() {
        assertThat(mesh.runUntilInSync(PATIENCE)).isTrue();
        for (int number = 1; number <= HEROES; number++) {
            mesh.mirror(number % 3).submit(new Command("hall", new PlayerId("p"), number, new One.Enlist(number)));
            mesh.run(Duration.ofMillis(50));
        }
        mesh.run(Duration.ofSeconds(1));
    }

    @Test
    void aRunningMeshIsUpgradedOneMirrorAtATimeWithEveryRowTimerAndEffect() {
        for (int number = 0; number < 3; number++) {
            SimulatedMirror mirror = mesh.mirror(number);
            mirror.leave();
            mesh.run(Duration.ofSeconds(3));
            mirror.crash();
            games[number] = Two.GAME;
            mirror.start();
            mesh.run(Duration.ofSeconds(5));
        }

        assertThat(mesh.runUntilInSync(PATIENCE)).isTrue();
        expectHeroes(mesh, 0);
        assertThat(new EffectQueue(
                                mesh.mirror(0).disk(), mesh.mirror(0).mirror().rules())
                        .peek(100))
                .extracting(queued -> ((Two.Joined) queued.effect().value()).hero)
                .containsExactlyElementsOf(LongStream.rangeClosed(1, HEROES)
                        .mapToObj(n -> Two.hero(n, 100 * n))
                        .toList());
        mesh.run(Duration.ofMinutes(1));
        expectHeroes(mesh, 700);
    }

    @Test
    void cutsThatWereNotYetKnownFinalAreMigratedToo() {
        long number = HEROES + 1;
        mesh.mirror(0).submit(new Command("hall", new PlayerId("p"), number, new One.Enlist((int) number)));
        mesh.runUntil(() -> mesh.mirror(0).finalState("hall").has(One.HEROES, (int) number), PATIENCE);
        mesh.mirrors().forEach(SimulatedMirror::crash);

        Arrays.fill(games, Two.GAME);
        mesh.mirror(1).start();
        mesh.mirror(2).start();

        assertThat(mesh.runUntil(() -> mesh.mirror(1).mirror().isServing(), PATIENCE))
                .isTrue();
        assertThat(mesh.mirror(1).finalState("hall").get(Two.MEMBERS, number))
                .isEqualTo(Two.hero(number, 100 * number));
    }

    @Test
    void whatCannotBeMigratedIsRefusedAndLeftAsItWas() {
        SimulatedMirror mirror = mesh.mirror(0);
        mirror.crash();
        List<List<Disk.Item>> before = contentOf(mirror.disk());
        Map<Game, String> causes = Map.of(
                Two.unfinished().build(), "Hero.level is missing, and has no default",
                Game.builder("guild").version(2).build(), "no longer declares",
                Game.builder("guild").table(One.HEROES).build(), "raise the game's version",
                Game.builder("guild").version(0).build(), "it is of guild version 1",
                Game.builder("chess").version(2).build(), "it is of guild version 1");

        causes.forEach((game, cause) -> {
            games[0] = game;
            assertThatThrownBy(mirror::start).isInstanceOf(Halt.class).hasMessageContaining(cause);
            assertThat(contentOf(mirror.disk())).isEqualTo(before);
        });
    }

    @Test
    void anExportRoundTripsAndStartsANewMeshUnderALaterVersion() {
        Export export = new Export(mesh.mirror(0).disk());
        MemoryDisk copy = new MemoryDisk();
        importInto(copy, "a", One.GAME, export);
        assertThat(itemsOf(new Export(copy))).hasSizeGreaterThan(2 * HEROES).isEqualTo(itemsOf(export));

        Simulation next = Simulation.of(Two.GAME, List.of("x", "y", "z")).build();
        next.mirror(2).wipe();
        importInto(next.mirror(2).disk(), "z", Two.GAME, export);
        next.mirror(2).start();

        assertThat(next.runUntilInSync(PATIENCE)).isTrue();
        expectHeroes(next, 0);
        next.run(Duration.ofMinutes(1));
        expectHeroes(next, 700);
        assertThatThrownBy(() -> importInto(next.mirror(0).disk(), "x", Two.GAME, export))
                .hasMessageContaining("holds a world already");
    }

    private static void importInto(Disk disk, String mirror, Game game, Export export) {
        Import world = new Import(game, export.header(), disk, mirror, new Random(1));
        export.forEach(world::add);
        world.commit();
    }

    private static List<Map<String, Object>> itemsOf(Export export) {
        List<Map<String, Object>> items = new ArrayList<>();
        export.forEach(items::add);
        return items;
    }

    private static void expectHeroes(Simulation simulation, long reward) {
        for (SimulatedMirror mirror : simulation.mirrors()) {
            assertThat(mirror.finalState("hall").scan(Two.MEMBERS))
                    .hasSize(HEROES)
                    .allSatisfy((number, hero) -> assertThat(hero).isEqualTo(Two.hero(number, 100 * number + reward)));
        }
    }

    private static List<List<Disk.Item>> contentOf(Disk disk) {
        return Stream.of(Disk.Space.values())
                .map(space -> disk.scan(space, Bytes.EMPTY, Integer.MAX_VALUE))
                .toList();
    }
}
