package dev.mirrorwarp.sim.scenario;

import static dev.mirrorwarp.sim.scenario.Mesh.A;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.State;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Verdict;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.core.node.membership.MeshView;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.sim.SimulatedMirror;
import dev.mirrorwarp.sim.Simulation;
import dev.mirrorwarp.sim.audit.Audit;
import java.time.Duration;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Mirrors that come and go while they play {@link Arena}. An {@link Audit} holds every final cut against one machine. */
final class Cluster {
    final Simulation simulation;
    final Audit audit = new Audit(this::rules);
    final List<String> names;

    private long lastNumber;

    private Cluster(int size, UnaryOperator<Simulation.Builder> plan) {
        names = List.of("A", "B", "C", "D", "E", "F").subList(0, size);
        simulation = plan.apply(Simulation.of(Arena.GAME, names).listeners(i -> audit.witness(names.get(i))))
                .build();
        awaitWhole();
    }

    static Cluster of(int size) {
        return of(size, plan -> plan);
    }

    static Cluster of(int size, UnaryOperator<Simulation.Builder> plan) {
        return new Cluster(size, plan);
    }

    SimulatedMirror machine(int number) {
        return simulation.mirror(number);
    }

    Mirror mirror(int number) {
        return machine(number).mirror();
    }

    Verdict submit(int home, Record command) {
        return machine(home).submit(new Command("room", playerAt(home), ++lastNumber, command));
    }

    PlayerId playerAt(int home) {
        return new PlayerId("player at " + names.get(home));
    }

    void play(int home, Record command) {
        assertThat(submit(home, command)).isEqualTo(Verdict.ACCEPTED);
    }

    /** Plays a command, and runs until its home knows it to be final. Returns how many milliseconds that took. */
    long commit(int home, Record command) {
        play(home, command);
        long cut = Cuts.reachedAt(mirror(home).gameMicros()) + 1;
        return runUntil(() -> mirror(home).lastFinal().number() >= cut);
    }

    void run(long millis) {
        simulation.run(Duration.ofMillis(millis));
    }

    /** Returns how many milliseconds it took. */
    long runUntil(BooleanSupplier condition) {
        long start = simulation.time().micros();
        assertThat(simulation.runUntil(condition, Duration.ofMinutes(1)))
                .as("the awaited condition")
                .isTrue();
        return (simulation.time().micros() - start) / 1_000;
    }

    /** Runs until every mirror of the mesh is active. */
    long awaitWhole() {
        return runUntil(() -> running().allMatch(number -> mirror(number).isInSync()));
    }

    /** Runs until every running mirror serves, though some may be missing. */
    long awaitServing() {
        return runUntil(() -> running().allMatch(number -> mirror(number).isServing()));
    }

    /** From now on, loses what goes from one mirror to another wherever this holds. */
    void block(BiPredicate<Integer, Integer> routes) {
        simulation.tap((from, to, datagram) -> !routes.test(from, to));
    }

    void isolate(int mirror) {
        block((from, to) -> from == mirror || to == mirror);
    }

    void heal() {
        block((from, to) -> false);
    }

    void restart(int mirror) {
        machine(mirror).crash();
        machine(mirror).start();
    }

    void crashAll() {
        simulation.mirrors().forEach(SimulatedMirror::crash);
    }

    int leader() {
        return names.indexOf(
                mirror(running().findFirst().orElse(A)).view().leader().orElseThrow());
    }

    long epoch(int mirror) {
        return mirror(mirror).view().epoch();
    }

    /** The active mirrors, as one of them sees it. */
    List<String> active(int mirror) {
        return mirror(mirror).view().mirrors().stream()
                .filter(MeshView.Entry::active)
                .map(MeshView.Entry::name)
                .toList();
    }

    State finalState(int mirror) {
        return machine(mirror).finalState("room");
    }

    /** Has all that was played become final on every running mirror, and checks a row there. */
    <K, V> void expectEverywhere(Table<K, V> table, K key, V value) {
        long cut = Cuts.reachedAt(running()
                        .mapToLong(number -> mirror(number).gameMicros())
                        .max()
                        .orElseThrow())
                + 1;
        runUntil(() -> running()
                .allMatch(number ->
                        mirror(number).isServing() && mirror(number).lastFinal().number() >= cut));
        running()
                .forEach(number -> assertThat(finalState(number).find(table, key))
                        .as(names.get(number))
                        .contains(value));
    }

    /** Expects the outcome of these {@link Arena.Mix} commands, and of no others. */
    void expectMixOf(int... numbers) {
        long expected = 0;
        for (int n : numbers) {
            expected = Arena.mix(expected, n);
        }
        expectEverywhere(Arena.NUMBER, "mix", expected);
    }

    private IntStream running() {
        return IntStream.range(0, names.size()).filter(number -> machine(number).isUp());
    }

    private GameRules rules() {
        return new GameRules(Arena.GAME, simulation::worldSecret);
    }
}
