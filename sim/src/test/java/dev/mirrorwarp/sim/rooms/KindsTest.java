package dev.mirrorwarp.sim.rooms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.api.Access;
import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.core.rules.RoomLifecycle;
import dev.mirrorwarp.core.rules.SeatPolicy;
import dev.mirrorwarp.sim.kit.TestMesh;
import dev.mirrorwarp.sim.kit.TestPlayer;
import dev.mirrorwarp.wire.client.Receipt;
import dev.mirrorwarp.wire.protocol.Farewell;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class KindsTest {
    record Put(int value) {}

    record Peek() {}

    record Reserve(String player, int seconds) {}

    record Lock(boolean locked) {}

    record End() {}

    record Entry(int hero) {}

    record Who(int level) {}

    record Closed(Set<PlayerId> players) {}

    private static final Table<Integer, Integer> SHARED = Table.of("shared", Integer.class, Integer.class);
    private static final Table<Integer, Integer> GOLD = Table.of("gold", Integer.class, Integer.class);

    private final List<Closed> handled = new ArrayList<>();
    private final TestMesh mesh = TestMesh.of(game());
    private int failuresLeft;

    private Game game() {
        Game.Builder game = Game.builder("kinds");
        game.kind("profile")
                .createdBy(Access.OWNER)
                .joinedBy(Access.OWNER)
                .table(SHARED)
                .show(GOLD, Audience.room())
                .command(Put.class, (put, world) -> {
                    world.put(GOLD, 0, put.value);
                    world.put(SHARED, 0, put.value);
                });
        game.kind("raid")
                .claims(Who.class)
                .spectators(Duration.ofSeconds(3))
                .show(SHARED, Audience.room())
                .onJoin(Entry.class, (entry, world) -> world.put(SHARED, entry.hero, world.claims(Who.class).level));
        game.kind("vault")
                .createdBy(Access.NOBODY)
                .joinedBy(Access.NOBODY)
                .serverCommand(Reserve.class, KindsTest::reserve);
        return game.kind("match")
                .capacity(2)
                .closeWhenEmptyFor(Duration.ofSeconds(5))
                .show(SHARED, Audience.room())
                .command(Put.class, (put, world) -> world.put(SHARED, 0, -put.value))
                .command(Peek.class, (peek, world) -> world.find(GOLD, 0))
                .command(End.class, (end, world) -> world.close())
                .serverCommand(Reserve.class, KindsTest::reserve)
                .serverCommand(Lock.class, (lock, world) -> {
                    if (lock.locked) {
                        world.lock();
                    } else {
                        world.unlock();
                    }
                })
                .onFinal(Closed.class, (closed, id, room) -> handle(closed))
                .onClose(world -> world.emit(Audience.room(), new Closed(world.players())))
                .build();
    }

    private static void reserve(Reserve reserve, World world) {
        world.reserve(new PlayerId(reserve.player), Duration.ofSeconds(reserve.seconds));
    }

    private void handle(Closed closed) throws IOException {
        if (failuresLeft-- > 0) {
            throw new IOException("the database is down");
        }
        handled.add(closed);
    }

    @Test
    void eachKindHasItsOwnRulesViewsAndLifetime() {
        TestPlayer profile = mesh.join("ada", 0, "profile:ada");
        TestPlayer match = mesh.join("ada", 0, "match:1");
        List.of(profile, match).forEach(player -> player.send(new Put(7)));
        mesh.settle();
        assertThat(match.sees(SHARED)).containsEntry(0, -7);
        assertThatThrownBy(() -> profile.sees(SHARED)).hasMessageContaining("shared");

        List.of(profile, match).forEach(TestPlayer::leave);
        mesh.run(Duration.ofSeconds(7));

        assertThat(mesh.state("match:1").scan(SHARED)).isEmpty();
        assertThat(mesh.state("profile:ada").get(GOLD, 0)).isEqualTo(7);
    }

    @Test
    void aKindHasNoOtherKindsTablesOrCommands() {
        assertThat(mesh.order("profile:ada", new Lock(true))).contains("the room takes no Lock");
        mesh.join("ada", 0, "match:1").send(new Peek());

        assertThatThrownBy(mesh::settle).hasMessageContaining("kind match declares no table gold");
    }

    @Test
    void onlyThoseWhomTheKindAllowsCreateAndJoin() {
        assertRefused("bo", "profile:ada", "NO_SUCH_ROOM");
        mesh.join("ada", 0, "profile:ada");
        assertRefused("bo", "profile:ada", SeatPolicy.NOT_ALLOWED);
        assertRefused("bo", "vault:1", "NO_SUCH_ROOM");
        assertRefused("bo", "of no kind", "NO_SUCH_ROOM");
        assertRefused("bo", "$mirrorwarp:bans", "NO_SUCH_ROOM");

        mesh.order("vault:1", new Reserve("bo", 60));
        assertRefused("ada", "vault:1", SeatPolicy.NOT_ALLOWED);
        assertThat(mesh.join("bo", 1, "vault:1").id().name()).isEqualTo("bo");
    }

    @Test
    void aPlayerWithTheLongestNameHasAProfileToo() {
        String name = "x".repeat(PlayerId.MAX_LENGTH);

        mesh.join(name, 0, "profile:" + name).send(new Put(1));
        mesh.settle();

        assertThat(mesh.state("profile:" + name).get(GOLD, 0)).isOne();
    }

    @Test
    void aReservedSeatIsTakenForOthersUntilItsTimeIsUp() {
        mesh.join("ada", 0, "match:1");
        assertThat(mesh.order("match:1", new Reserve("bo", 10))).isEmpty();

        assertThat(mesh.order("match:1", new Reserve("cy", 10))).contains(RoomLifecycle.ROOM_FULL);
        assertRefused("cy", "match:1", "ROOM_FULL");
        mesh.run(Duration.ofSeconds(10));
        mesh.join("cy", 2, "match:1");
        assertRefused("bo", "match:1", "ROOM_FULL");
    }

    @Test
    void aLockKeepsOutAllButThoseWithASeatOrAReservation() {
        TestPlayer ada = mesh.join("ada", 0, "match:1");
        mesh.order("match:1", new Lock(true));
        assertRefused("bo", "match:1", SeatPolicy.LOCKED);

        ada.dropConnection();
        mesh.order("match:1", new Reserve("bo", 60));
        TestPlayer bo = mesh.join("bo", 1, "match:1");
        mesh.settle();
        assertThat(mesh.state("match:1").players()).containsExactly(ada.id(), bo.id());

        mesh.kick(bo);
        assertRefused("bo", "match:1", SeatPolicy.LOCKED);
        mesh.order("match:1", new Lock(false));
        mesh.join("cy", 1, "match:1");
    }

    @Test
    void aCommandClosesItsRoomOnceAndIsToldSo() {
        TestPlayer ada = mesh.join("ada", 0, "match:1");
        TestPlayer bo = mesh.join("bo", 2, "match:1");
        mesh.order("match:1", new Lock(true));

        ada.send(new Put(1));
        ada.send(new End());
        mesh.run(Duration.ofMillis(20));
        bo.send(new End());
        mesh.settle();

        assertThat(ada.receipts()).extracting(Receipt::fate).containsExactly(Receipt.Fate.FINAL, Receipt.Fate.FINAL);
        assertThat(bo.heard(Closed.class)).containsExactly(new Closed(Set.of(ada.id(), bo.id())));
        assertThat(mesh.state("match:1").players()).isEmpty();
        assertThat(mesh.join("cy", 1, "match:1").sees(SHARED))
                .as("a new room, unlocked")
                .isEmpty();
    }

    @Test
    void theKitCallsHandlersOnlyWhenAskedAndUntilTheyReturn() {
        mesh.join("ada", 0, "match:1").send(new End());
        mesh.settle();
        mesh.callHandlers();
        failuresLeft = 2;

        mesh.join("bo", 0, "match:2").send(new End());
        mesh.settle();

        assertThat(handled).containsExactly(new Closed(Set.of(new PlayerId("bo"))));
    }

    @Test
    void aHandlerGetsOnlyItsOwnKindsEffects() {
        List<String> calls = new ArrayList<>();
        Game.Builder game = Game.builder("handlers");
        Map<String, Game.Builder> kinds = Map.of("default", game, "duel", game.kind("duel"), "raid", game.kind("raid"));
        kinds.forEach((name, kind) -> kind.serverCommand(End.class, (end, world) -> world.emit(Audience.nobody(), end))
                .onFinal(End.class, (end, id, room) -> calls.add(name + " got " + room)));
        game.kind("chat")
                .effect(End.class)
                .serverCommand(End.class, (end, world) -> world.emit(Audience.nobody(), end));
        TestMesh handling = TestMesh.of(game.build());
        handling.callHandlers();

        List.of("duel:1", "chat:1", "unknown:1").forEach(room -> handling.order(room, new End()));
        handling.settle();

        assertThat(calls).containsExactly("duel got duel:1", "default got unknown:1");
    }

    @Test
    void theKitJoinsWithOptionsAndClaimsWatchesAndBans() {
        TestPlayer ada = mesh.visit("ada", "raid:1")
                .options(new Entry(4))
                .claims(Map.of("level", 12))
                .join(0);
        TestPlayer profile = mesh.visit("ada", "profile:").joinBeside(ada);
        TestPlayer fan = mesh.visit("fan", "raid:1").claims(Map.of("level", 1)).watch(2);
        profile.send(new Put(5));
        mesh.settle();
        assertThat(mesh.state("profile:ada").get(GOLD, 0)).isEqualTo(5);
        assertThat(fan.sees(SHARED)).isEmpty();

        mesh.ban(ada.id(), Duration.ofSeconds(10));
        mesh.run(Duration.ofSeconds(3));

        assertThat(fan.sees(SHARED)).containsExactly(Map.entry(4, 12));
        assertThat(List.of(ada.farewell(), profile.farewell())).containsOnly(Optional.of(Farewell.BANNED));
        assertRefused("ada", "match:1", "BANNED");
    }

    private void assertRefused(String player, String room, String reason) {
        assertThatThrownBy(() -> mesh.join(player, 0, room)).hasMessageContaining(reason);
    }
}
