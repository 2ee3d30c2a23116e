package dev.mirrorwarp.arena;

import static dev.mirrorwarp.arena.Arena.FIELD;
import static dev.mirrorwarp.arena.Arena.POSES;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.arena.Arena.Move;
import dev.mirrorwarp.arena.Arena.Pose;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Verdict;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.core.node.Listener;
import dev.mirrorwarp.core.rules.TableCodec;
import dev.mirrorwarp.sim.Route;
import dev.mirrorwarp.sim.SimulatedPlayer;
import dev.mirrorwarp.sim.Simulation;
import dev.mirrorwarp.wire.client.Plan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The arena on two simulated mirrors, 100 ms apart. Ada plays on one and Bo on the other, and both have entered. */
final class Match {
    static final PlayerId ADA = new PlayerId("ada");
    static final PlayerId BO = new PlayerId("bo");
    static final PlayerId CY = new PlayerId("cy");
    private static final List<String> MIRRORS = List.of("milan", "california");

    private final List<List<Cut>> cuts = List.of(new ArrayList<>(), new ArrayList<>());
    private final List<Record> retracted = new ArrayList<>();
    private final Simulation simulation = Simulation.of(Arena.game(), MIRRORS)
            .routes((from, to) -> Route.ofMicros(100_000))
            .listeners(this::listener)
            .build();
    private final Map<PlayerId, SimulatedPlayer> clients = new HashMap<>();
    private long lastNumber;

    Match() {
        assertThat(simulation.runUntilInSync(Duration.ofMinutes(1))).isTrue();
        join(ADA);
        join(BO);
    }

    void join(PlayerId player) {
        // The client only holds the seat. Commands go to the mirror, which answers at once and has no rate limit.
        Plan plan = Plan.at(MIRRORS.get(homeOf(player))).room("room").token(player.name());
        clients.put(player, simulation.player(plan, mirror -> 0));
        run(1_000);
        play(player, new Arena.Enter(new Arena.Profile(player.name(), 0)));
        settle();
    }

    void leave(PlayerId player) {
        requireNonNull(clients.get(player)).leave();
    }

    Verdict submit(PlayerId player, Record command) {
        return simulation.mirror(homeOf(player)).submit(new Command("room", player, ++lastNumber, command));
    }

    void play(PlayerId player, Record command) {
        assertThat(submit(player, command)).as("%s", command).isEqualTo(Verdict.ACCEPTED);
    }

    void run(long millis) {
        simulation.run(Duration.ofMillis(millis));
    }

    /** Runs until all that has been played is final. */
    void settle() {
        run(600);
    }

    void runToTheRoundsEnd() {
        while (!rows(Rounds.ROUND).get(Arena.ONLY).over()) {
            run(2_000);
        }
    }

    /** Walks from a spawn point, by the lane at the field's edge, and then in straight lines. */
    void walkFromSpawn(PlayerId player, Point... path) {
        Point spawn = placeOf(player);
        walk(player, new Point(70, spawn.y()), new Point(70, 70));
        walk(player, path);
    }

    void walk(PlayerId player, Point... path) {
        for (Point step : steps(placeOf(player), path)) {
            run(100);
            play(player, new Move(new Pose(step, 0)));
        }
        settle();
    }

    /** Where a walker is after each tenth of a second. */
    static List<Point> steps(Point from, Point... path) {
        List<Point> steps = new ArrayList<>();
        double stride = FIELD.speed() / 10;
        Point at = from;
        for (Point goal : path) {
            while (!at.equals(goal)) {
                at = at.distanceTo(goal) <= stride ? goal : at.ahead(at.angleTo(goal), stride);
                steps.add(at);
            }
        }
        return steps;
    }

    void shoot(PlayerId player, double aim) {
        play(player, new Weapons.Shoot(aim, 0, Optional.empty()));
    }

    /** Makes the link much slower, by steps too small to pass for silence. */
    void slowTo(long millis) {
        for (long delay = 200; delay <= millis; delay += 200) {
            Route slower = Route.ofMicros(1_000 * delay);
            simulation.reroute(route -> slower);
            run(400);
        }
    }

    Point placeOf(PlayerId player) {
        return rows(POSES).get(player).at();
    }

    /** A table's final rows, as of the last cut that both mirrors have, in which they must agree. */
    <K, V> Map<K, V> rows(Table<K, V> table) {
        TableCodec<K, V> codec = simulation.mirror(0).mirror().rules().table(table);
        Map<K, V> rows = new TreeMap<>(codec.keys());
        agreed().flatMap(cut -> cut.changes().stream())
                .filter(change -> change.row().key().table() == codec.number())
                .forEach(change -> codec.apply(change.row(), rows));
        return rows;
    }

    <E> List<E> effects(Class<E> type) {
        return agreed().flatMap(cut -> cut.effects().stream())
                .map(EmittedEffect::value)
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    List<Record> retracted() {
        return retracted;
    }

    List<Outcome> outcomes() {
        return agreed().flatMap(cut -> cut.receipts().stream())
                .map(Cut.Receipt::outcome)
                .toList();
    }

    private static int homeOf(PlayerId player) {
        return player.equals(BO) ? 1 : 0;
    }

    private Stream<Cut> agreed() {
        int count = Math.min(cuts.get(0).size(), cuts.get(1).size());
        assertThat(cuts.get(0).get(count - 1).hash())
                .isEqualTo(cuts.get(1).get(count - 1).hash());
        return cuts.get(0).stream().limit(count);
    }

    private Listener listener(int mirror) {
        return new Listener() {
            @Override
            public void finalized(Cut cut, long gameMicros) {
                cuts.get(mirror).add(cut);
            }

            @Override
            public void retracted(EmittedEffect effect) {
                retracted.add(effect.value());
            }
        };
    }
}
