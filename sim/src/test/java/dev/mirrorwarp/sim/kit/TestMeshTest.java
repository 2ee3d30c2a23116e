package dev.mirrorwarp.sim.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Rule;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.core.node.ServerCommand;
import dev.mirrorwarp.core.room.view.Views;
import dev.mirrorwarp.sim.Simulation;
import dev.mirrorwarp.sim.audit.NondeterminismScanner;
import dev.mirrorwarp.wire.client.Receipt;
import dev.mirrorwarp.wire.protocol.Schema;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TestMeshTest {
    record Poke() {}

    private static final Table<String, Double> NOTE = Table.of("note", String.class, Double.class);

    @Test
    void goldIsConservedThroughLossAndACrash() {
        TestMesh mesh = TestMesh.of(Bank.builder().build());
        mesh.invariant("gold is conserved", Bank::conservesGold);
        TestPlayer ada = mesh.join("ada", 0);
        TestPlayer bo = mesh.join("bo", 2);

        mesh.loss(0.1);
        ada.every(Duration.ofMillis(100), 30, n -> new Bank.Pay(bo.id(), 4));
        mesh.run(Duration.ofSeconds(1));
        mesh.crash(0);
        mesh.settle();

        assertThat(mesh.state().get(Bank.GOLD, bo.id())).isEqualTo(200);
        assertThat(ada.sees(Bank.GOLD)).isEqualTo(Map.of(ada.id(), 0));
        assertThat(bo.heard(Bank.Paid.class)).hasSize(25).isEqualTo(mesh.effects(Bank.Paid.class));
        assertThat(ada.receipts().subList(25, 30)).extracting(Receipt::detail).containsOnly("too poor");
    }

    @Test
    void anInvariantThatFailsIsNamed() {
        TestMesh mesh = TestMesh.of(Bank.builder()
                .command(Poke.class, (poke, world) -> world.put(Bank.GOLD, world.player(), 101))
                .build());
        mesh.invariant("gold is conserved", Bank::conservesGold);
        mesh.join("ada", 0).send(new Poke());

        assertThatThrownBy(mesh::settle).hasMessageContaining("\"gold is conserved\" fails in room test");
    }

    @Test
    void aRuleThatThrowsFailsTheTest() {
        TestMesh mesh = TestMesh.of(poking((poke, world) -> world.get(NOTE, "absent")));
        mesh.join("ada", 0).send(new Poke());

        assertThatThrownBy(mesh::settle).hasMessageContaining("table note has no row absent");
    }

    @Test
    void aRuleWithStateOfItsOwnIsNamedWithItsKey() {
        double[] hidden = {0};
        TestMesh mesh = TestMesh.of(poking((poke, world) -> world.put(NOTE, "count", hidden[0]++)));
        mesh.join("ada", 0).send(new Poke());

        assertThatThrownBy(mesh::settle)
                .hasMessageMatching("TestMeshTest.java:[0-9]+: the rule for Poke is not deterministic:"
                        + " run again, it wrote differently to key count of table note");
    }

    @Test
    void aHookThatIsNotDeterministicIsNamedInPlaceOfTheJoin() {
        double[] hidden = {0};
        Game game = Game.builder("hooked")
                .table(NOTE)
                .onCreate(world -> world.put(NOTE, "key " + hidden[0]++, 1.0))
                .onJoin(world -> {})
                .build();

        assertThatThrownBy(() -> TestMesh.of(game).join("ada", 0))
                .hasMessageMatching("TestMeshTest.java:[0-9]+: onCreate is not deterministic.*");
    }

    @Test
    void staticFieldsThatRulesChangeAreFoundButNotThoseThatTheyRead() {
        assertThat(NondeterminismScanner.staticWritesIn(poking(Forgetful::poke)))
                .allMatch(finding -> finding.startsWith("TestMeshTest.java:"))
                .extracting(finding -> finding.replaceAll(".*static field |:.*", ""))
                .containsExactlyInAnyOrder("pokes", "SEEN", "TOTAL", "BY_ROOM", "COUNTS");
    }

    private static final class Forgetful {
        static final List<String> NAMES = List.of("a", "b");
        static final List<String> SEEN = new ArrayList<>();
        static final AtomicInteger TOTAL = new AtomicInteger();
        static final Map<String, Integer> BY_ROOM = new HashMap<>();
        static final int[] COUNTS = {0};
        static final int[] SIZES = {1};
        static int pokes;

        static void poke(Poke poke, World world) {
            List<String> own = new ArrayList<>();
            own.addAll(NAMES);
            own.add(NAMES.get(pokes++));
            own.add(String.join(",", NAMES));
            SEEN.add(own.get(0) + world.room() + poke);
            BY_ROOM.put(own.isEmpty() ? "" : world.room(), BY_ROOM.getOrDefault(world.room(), 0) + 1);
            int[] copy = {SIZES[0]};
            COUNTS[0] += copy[0];
            world.put(NOTE, "total", (double) TOTAL.incrementAndGet());
        }
    }

    @Test
    void hazardsAreFoundAtAnyDepthButNotOutsideRules() {
        Game game = Careless.game();

        assertThat(NondeterminismScanner.in(game))
                .allMatch(finding -> finding.startsWith("TestMeshTest.java:"))
                .extracting(finding -> finding.replaceAll(".*calls |:.*", ""))
                .containsExactlyInAnyOrder("Instant.now", "Math.sin", "Math.random", "System.getenv");
        assertThatThrownBy(() -> TestMesh.of(game)).hasMessageContaining("use StrictMath");
    }

    @Test
    void theBackendOrdersAndKicks() {
        TestMesh mesh = TestMesh.of(Bank.builder().build());
        TestPlayer ada = mesh.join("ada", 1);

        assertThat(mesh.order(TestMesh.ROOM, new Bank.Grant(ada.id(), 5))).isEmpty();
        assertThat(mesh.order(TestMesh.ROOM, new Bank.Grant(ada.id(), -500))).contains("too poor");
        assertThat(mesh.kick(ada)).isEmpty();
        assertThat(mesh.kick(ada)).contains("the player is not in the room");

        assertThat(mesh.state().get(Bank.GOLD, ada.id())).isEqualTo(105);
        assertThat(mesh.state().players()).isEmpty();
    }

    @Test
    void anOrderAppliesOnceWhereverItIsRepeated() {
        Simulation simulation =
                Simulation.of(Bank.builder().build(), List.of("a", "b", "c")).build();
        simulation.runUntilInSync(Duration.ofSeconds(20));
        PlayerId ada = new PlayerId("ada");
        ServerCommand order = new ServerCommand("vault", "receipt-7", new Bank.Grant(ada, 5));

        for (int round = 0; round < 2; round++) {
            simulation.mirrors().forEach(each -> each.serve((core, now) -> core.submit(order, now)));
            simulation.run(Duration.ofSeconds(1));
        }

        Mirror mirror = simulation.mirror(1).mirror();
        assertThat(mirror.answer(order).orElseThrow().outcome()).isEqualTo(Outcome.APPLIED);
        assertThat(simulation.mirror(0).finalState("vault").get(Bank.GOLD, ada)).isEqualTo(5);
        assertThatThrownBy(() -> mirror.answer(new ServerCommand("vault", "receipt-7", new Bank.Grant(ada, 6))))
                .hasMessageContaining("another command");
        assertThatThrownBy(() -> mirror.submit(new ServerCommand("vault", "k", new Bank.Pay(ada, 1)), 0))
                .hasMessage("Pay is not a server command");
        assertThat(Views.schemaOf(mirror.rules(), mirror.rules().kindOf("")).commands())
                .extracting(Schema.Type::name)
                .containsExactly("Pay");
    }

    private static Game poking(Rule<Poke> rule) {
        return Game.builder("poking").table(NOTE).command(Poke.class, rule).build();
    }

    private static final class Careless {
        static Game game() {
            return Game.builder("hazards")
                    .table(NOTE)
                    .command(Poke.class, (poke, home) -> System.nanoTime() != 0, Careless::wobble)
                    .onJoin(world ->
                            world.put(NOTE, "at", (double) Instant.now().getEpochSecond()))
                    .onFinal(Poke.class, (poke, id, room) -> Objects.requireNonNull(UUID.randomUUID()))
                    .build();
        }

        private static void wobble(Poke poke, World world) {
            world.put(
                    NOTE,
                    poke.toString(),
                    Stream.of(noise()).map(Math::sin).findAny().orElseThrow());
        }

        private static double noise() {
            return Math.sqrt(Math.random()) + System.getenv().size();
        }
    }
}
