package dev.mirrorwarp.sim.rooms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.core.node.ServerCommand;
import dev.mirrorwarp.core.node.scheduling.Admission;
import dev.mirrorwarp.core.node.scheduling.RoomLimits;
import dev.mirrorwarp.core.rules.Quarantine;
import dev.mirrorwarp.sim.SimulatedPlayer;
import dev.mirrorwarp.sim.rooms.Forge.Fault;
import dev.mirrorwarp.sim.rooms.Forge.Place;
import dev.mirrorwarp.wire.client.Receipt;
import dev.mirrorwarp.wire.protocol.Farewell;
import dev.mirrorwarp.wire.protocol.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuarantineTest {
    private final RoomMesh mesh =
            new RoomMesh(RoomLimits.DEFAULT, game -> game.closeWhenEmptyFor(Duration.ofMinutes(1)));

    @ParameterizedTest
    @EnumSource(names = {"OVERFLOW", "HUGE_ARRAY"})
    void aCommandThatRunsAwayFailsAndItsRoomPlaysOn(Fault fault) {
        SimulatedPlayer ada = mesh.join("ada", "hall");

        List<Receipt> bad = ada.send(new Forge.Plant(Place.COMMAND, fault));
        ada.send(new Forge.Add(5));
        mesh.run(3_000);

        assertThat(bad.get(bad.size() - 1).refusal()).contains(Refusal.FAILED);
        assertThat(mesh.sum("hall")).isEqualTo(5);
        assertThat(mesh.state("hall").scan(Forge.PLANTED)).isEmpty();
        assertThat(mesh.quarantined()).isEmpty();
    }

    @Test
    void aBurstOfThemQuarantinesTheRoomAndHoldsUpNoOther() {
        SimulatedPlayer ada = mesh.join("ada", "hall");

        IntStream.range(0, 50).forEach(i -> ada.send(new Forge.Plant(Place.COMMAND, Fault.OVERFLOW)));
        playElsewhereFor(6);

        assertThat(mesh.quarantined().get("hall"))
                .matches("the rule for Plant, for player ada, overflowed the stack at Forge.java:\\d+");
        assertThat(ada.player().ending().orElseThrow().detail()).contains("quarantined");
        assertThat(mesh.mirror(0).counters().get(Counter.RUNAWAYS)).isEqualTo(3);
    }

    @Test
    void aTimerThatRunsAwayQuarantinesItsRoomAcrossRestartsUntilItIsReleased() {
        mesh.order("hall", new Forge.Grant(100));
        mesh.play("hall", new Forge.Plant(Place.TIMER, Fault.OVERFLOW));
        List.of(3, 1, 2).forEach(amount -> mesh.play("hall", new Forge.Later(1_000 * amount, amount)));
        playElsewhereFor(5);
        mesh.restartAll();
        mesh.run(15_000);

        assertThat(mesh.quarantined().get("hall")).startsWith("the rule for Strike overflowed the stack");
        assertThat(mesh.mirror(0).counters().get(Counter.RUNAWAYS)).isZero();
        assertThat(mesh.sum("hall")).isEqualTo(100);
        assertThat(mesh.join("bo", "hall").player().ending().orElseThrow().detail())
                .contains("quarantined");
        assertThatThrownBy(() -> mesh.order("hall", new Forge.Grant(1))).hasMessageContaining("quarantined");

        assertThat(mesh.order("hall", new Quarantine.Release()).outcome()).isEqualTo(Outcome.APPLIED);

        assertThat(mesh.quarantined()).isEmpty();
        assertThat(mesh.state("hall").get(Forge.ORDER, 0)).isEqualTo(123);
        assertThat(mesh.sum("hall")).isEqualTo(106);
        assertThat(RoomMesh.farewellOf(mesh.join("bo", "hall"))).isEmpty();
    }

    @Test
    void aDeletedRoomIsGoneWithItsTimersAndCanBeMadeAgain() {
        SimulatedPlayer ada = mesh.join("ada", "hall");
        ada.send(new Forge.Every(100, 0));
        ada.send(new Forge.Plant(Place.TIMER, Fault.OVERFLOW));
        mesh.run(3_000);

        assertThat(mesh.order("hall", new Quarantine.Delete()).outcome()).isEqualTo(Outcome.APPLIED);

        assertThat(mesh.quarantined()).isEmpty();
        assertThat(mesh.mirror(2).roomCount()).isZero();
        assertThat(mesh.order("hall", new Quarantine.Delete()).outcome()).isEqualTo(Outcome.REJECTED);
        mesh.join("ada", "hall").send(new Forge.Add(1));
        mesh.run(40_000);
        assertThat(mesh.sum("hall")).isEqualTo(1);
    }

    @Test
    void aPlayerWhoseResumeALateQuarantineTakesBackIsToldOfThatAndNotOfARival() {
        SimulatedPlayer ada = mesh.join("ada", "hall");
        mesh.run(1_000);
        mesh.simulation.tap((from, to, datagram) -> from != 2);
        mesh.simulation.mirror(2).submit(new Command("hall", new PlayerId("c"), 1, new Quarantine.Impose("a test")));
        mesh.run(10);
        ada.sockets().forEach(socket -> socket.drop());
        mesh.run(900);
        mesh.simulation.tap((from, to, datagram) -> true);
        mesh.run(3_000);

        assertThat(ada.player().ending().orElseThrow().detail()).isEqualTo(Quarantine.REASON);
    }

    @Test
    void aJoinWhoseHookRunsAwayIsRefused() {
        mesh.join("ada", "hall").send(new Forge.Plant(Place.ON_JOIN, Fault.OVERFLOW));
        mesh.run(500);

        assertThat(RoomMesh.farewellOf(mesh.join("bo", "hall"))).contains(Farewell.REJECTED);

        playElsewhereFor(3);
        assertThat(mesh.state("hall").players()).containsExactly(new PlayerId("ada"));
    }

    @Test
    void aPlayerWhoseLeavingRunsAwayStillLeaves() {
        SimulatedPlayer ada = mesh.join("ada", "hall");
        ada.send(new Forge.Plant(Place.ON_LEAVE, Fault.OVERFLOW));
        ada.leave();

        playElsewhereFor(3);

        assertThat(mesh.state("hall").players()).isEmpty();
    }

    @Test
    void aRoomWhoseClosingRunsAwayKeepsItsRows() {
        mesh.order("hall", new Forge.Grant(7));
        mesh.play("hall", new Forge.Plant(Place.ON_CLOSE, Fault.OVERFLOW));

        mesh.run(63_000);

        assertThat(mesh.quarantined().get("hall")).startsWith("onClose overflowed the stack");
        assertThat(mesh.sum("hall")).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 20, 300})
    void aTimerThatCostsMoreThanItsPeriodSlowsOnlyItsRoom(int costMillis) {
        mesh.play("hall", new Forge.Every(1, costMillis));

        playElsewhereFor(40);

        assertThat(mesh.quarantined()).isEmpty();
        assertThat(mesh.sum("hall")).isBetween(40_000 / costMillis / 5, 40_000 / costMillis);
    }

    @Test
    void aTimerThatKeepsUpIsNeverSlowed() {
        mesh.play("hall", new Forge.Every(10, 7));
        mesh.run(2_000);
        mesh.simulation.mirrors().forEach(machine -> machine.pause(Duration.ofMillis(900)));

        mesh.run(8_000);

        assertThat(mesh.simulation.mirrors()).allMatch(machine -> machine.count(Counter.SLOWDOWNS) == 0);
        assertThat(mesh.sum("hall")).isGreaterThan(900);
    }

    @Test
    void aMirrorThatGetsARulingBeforeItNeedsOneDoesNotWaitForAnother() {
        mesh.play("hall", new Forge.Every(1, 20));
        mesh.simulation.mirror(2).pause(Duration.ofMillis(600));
        mesh.run(2_000);
        mesh.play("hall", new Forge.Every(1_000, 0));
        playElsewhereFor(10);
    }

    @Test
    void aPileOfCostlyTimersQuarantinesItsRoom() {
        mesh.play("hall", new Forge.Pile(300, 10_000, 5));

        playElsewhereFor(8);

        assertThat(mesh.quarantined().get("hall")).contains("came due at once");
    }

    @Test
    void anImpatientOperatorsReleasesSetAPileOffOnce() {
        mesh.play("hall", new Forge.Pile(300, 2_000, 20));
        mesh.run(8_000);
        assertThat(mesh.quarantined()).containsKey("hall");

        List<ServerCommand> releases = IntStream.range(0, 6)
                .mapToObj(i -> new ServerCommand("hall", "release " + i, new Quarantine.Release()))
                .toList();
        for (ServerCommand release : releases) {
            mesh.simulation.mirror(0).serve((core, now) -> core.submit(release, now));
            mesh.run(100);
        }
        mesh.run(30_000);

        assertThat(releases.stream()
                        .map(release -> mesh.simulation
                                .mirror(0)
                                .mirror()
                                .answer(release)
                                .orElseThrow()
                                .outcome()))
                .containsOnlyOnce(Outcome.APPLIED);
        assertThat(mesh.quarantined()).containsKey("hall");
    }

    @Test
    void aPileThatOnlyOneMirrorIsTooSlowForCostsThatMirrorItsPlace() {
        mesh.simulation.mirror(1).slowDown(Duration.ofMillis(200));
        mesh.play("hall", new Forge.Pile(300, 100, 0));

        mesh.run(8_000);

        assertThat(mesh.health("hall").quarantine()).isEmpty();
        assertThat(mesh.sum("hall")).isEqualTo(100);
    }

    @Test
    void severalPilesAtOnceHoldUpNoOtherRoomEither() {
        IntStream.range(0, 6).forEach(room -> mesh.play("room " + room, new Forge.Pile(300, 2_000, 20)));
        mesh.run(15_000);

        assertThat(mesh.quarantined()).hasSize(6);
        assertThat(mesh.worstLagMillis).isLessThan(Admission.MAX_FINAL_AGE_MICROS / 1_000);
    }

    @Test
    void soDoesAPileThatIsCostlyOnlyWhenItRunsAgain() {
        mesh.play("hall", new Forge.Pile(300, 2_000, 0));
        mesh.run(100);
        mesh.simulation.tap((from, to, datagram) -> from != 1);
        mesh.simulation.mirror(1).submit(new Command("hall", new PlayerId("bo"), 1, new Forge.Burden(20)));
        mesh.simulation.mirror(1).pause(Duration.ofMillis(600));
        mesh.run(500);
        mesh.simulation.tap((from, to, datagram) -> true);
        mesh.run(8_000);

        assertThat(mesh.quarantined().get("hall")).contains("came due at once");
        assertThat(mesh.worstLagMillis).isLessThan(Admission.MAX_FINAL_AGE_MICROS / 1_000);
    }

    /** Another room takes every command meanwhile, and none of them waits over three seconds to be final. */
    private void playElsewhereFor(int seconds) {
        for (int i = 0; i < 10 * seconds; i++) {
            mesh.play("elsewhere", new Forge.Add(1));
            mesh.run(100);
        }
        mesh.run(2_000);
        assertThat(mesh.sum("elsewhere")).isEqualTo(10 * seconds);
        assertThat(mesh.worstLagMillis).isLessThan(3_000);
    }
}
