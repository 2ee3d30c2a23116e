package dev.mirrorwarp.sim.rooms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.sim.kit.TestMesh;
import dev.mirrorwarp.sim.kit.TestPlayer;
import dev.mirrorwarp.sim.rooms.Forge.Fault;
import dev.mirrorwarp.sim.rooms.Forge.Place;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class RunawayInTestMeshTest {
    record Look() {}

    private static final class Atlas {
        static final int SIZE = load();

        private static int load() {
            try {
                Thread.sleep(2_600);
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
            return 7;
        }
    }

    @Test
    void aClassThatIsSlowToInitializeIsNoRunaway() {
        TestMesh mesh = TestMesh.of(
                Forge.builder()
                        .command(Look.class, (look, world) -> world.put(Forge.SUM, 0, Atlas.SIZE))
                        .build(),
                1,
                1);
        mesh.join("ada", 0, "hall").send(new Look());
        mesh.settle();

        assertThat(mesh.state("hall").get(Forge.SUM, 0)).isEqualTo(7);
    }

    @ParameterizedTest
    @CsvSource({
        "COMMAND, LOOP, 'the rule for Plant, for player ada, ran for over 1000 ms', true",
        "TIMER, OVERFLOW, the rule for Strike overflowed the stack, true",
        "CHECK, LOOP, 'the check of Plant, for player ada, ran for over 1000 ms', true",
        "CHECK, OVERFLOW, 'the check of Plant, for player ada, overflowed the stack', false",
        "VIEW, LOOP, the view of table planted ran for over 1000 ms, true",
        "VIEW, OVERFLOW, the view of table planted overflowed the stack, false"
    })
    void itFailsTheTestWithItsRoomAndLineAndTheMeshGoesOn(Place place, Fault fault, String cause, boolean quarantines) {
        TestMesh mesh = TestMesh.of(Forge.builder().build(), 1, 1);
        TestPlayer ada = mesh.join("ada", 0, "hall");
        TestPlayer bo = mesh.join("bo", 0, "other");

        ada.send(new Forge.Plant(place, fault));

        assertThatThrownBy(() -> mesh.run(Duration.ofSeconds(3)))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("hall")
                .hasMessageContaining(cause + " at Forge.java:");
        bo.send(new Forge.Add(1));
        mesh.settle();
        assertThat(mesh.state("other").get(Forge.SUM, 0)).isOne();
        assertThat(mesh.order("hall", new Forge.Grant(1)).isPresent()).isEqualTo(quarantines);
        assertThat(mesh.release("hall").isEmpty()).isEqualTo(quarantines);
    }
}
