package dev.mirrorwarp.sim.rooms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.core.node.profile.Profiler;
import dev.mirrorwarp.core.node.scheduling.RoomLimits;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.sim.Route;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProfilerTest {
    record Recount() {}

    record Throw(boolean rejects) {}

    private final RoomMesh mesh = new RoomMesh(
            RoomLimits.DEFAULT,
            game -> game.command(
                            Recount.class,
                            (recount, world) -> world.put(
                                    Forge.ORDER, 0, world.scan(Forge.TEXTS).size()))
                    .command(Throw.class, (command, world) -> {
                        throw command.rejects ? world.reject("no") : new IllegalStateException("a bug");
                    }));
    private long number;

    @Test
    void aRerunIsPutDownToItsRuleAndToTheRowThatChanged() {
        mesh.simulation.reroute(route -> Route.ofMicros(40_000));
        mesh.play("hall", new Forge.Store(1, "unchanged"));
        mesh.run(1_000);
        for (int round = 0; round < 3; round++) {
            race(new Forge.Add(1), new Forge.Add(1));
        }
        race(new Forge.Store(7, "new"), new Recount());

        GameRules rules = mesh.mirror(1).rules();
        Key sum = rules.table(Forge.SUM).key(0);
        Key text = rules.table(Forge.TEXTS).key(7);
        Profiler.Report report = mesh.mirror(1).profile();
        assertThat(report.rows())
                .containsExactly(
                        new Profiler.Count<>(new Profiler.Cause("hall", sum), 3),
                        new Profiler.Count<>(new Profiler.Cause("hall", text), 1));
        assertThat(report.tables())
                .containsExactly(new Profiler.Count<>(sum.table(), 3), new Profiler.Count<>(text.table(), 1));
        assertThat(countsOf("Add")).containsExactly(9L, 3L, 0L);
        assertThat(countsOf("Recount")).containsExactly(2L, 1L, 0L);
        assertThat(report.rules().stream().mapToLong(Profiler.Rule::reruns).sum())
                .isEqualTo(mesh.mirror(1).counters().get(Counter.RERUNS));
    }

    @Test
    void anExceptionAndARunawayAreFailuresAndARejectionIsNot() {
        mesh.play("hall", new Throw(true));
        mesh.play("hall", new Throw(false));
        mesh.play("cellar", new Forge.Plant(Forge.Place.TIMER, Forge.Fault.OVERFLOW));
        mesh.run(4_000);

        assertThat(countsOf("Throw")).containsExactly(2L, 0L, 1L);
        assertThat(countsOf("Strike")).containsExactly(1L, 0L, 1L);
    }

    @Test
    void timeGoesToTheRuleThatSpentIt() {
        mesh.play("hall", new Forge.Pile(500, 4, 3));
        mesh.run(2_000);

        assertThat(rule("Tick").micros()).isBetween(12_000L, 13_000L);
        assertThat(rule("Pile").micros()).isLessThan(1_000);
    }

    /** The first comes late to the mirror that has already run the second. */
    private void race(Record first, Record second) {
        mesh.play("hall", first);
        mesh.run(10);
        mesh.simulation.mirror(1).submit(new Command("hall", new PlayerId("q"), ++number, second));
        mesh.run(1_000);
    }

    private List<Long> countsOf(String name) {
        return List.of(rule(name).runs(), rule(name).reruns(), rule(name).failures());
    }

    private Profiler.Rule rule(String name) {
        GameRules rules = mesh.mirror(1).rules();
        return mesh.mirror(1).profile().rules().stream()
                .filter(rule ->
                        rule.id().typesIn(rules).nameOf(rule.id().type()).equals(name))
                .findAny()
                .orElseThrow();
    }
}
