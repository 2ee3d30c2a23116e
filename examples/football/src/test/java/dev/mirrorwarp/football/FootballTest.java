package dev.mirrorwarp.football;

import static dev.mirrorwarp.football.Football.BALL;
import static dev.mirrorwarp.football.Football.CARS;
import static dev.mirrorwarp.football.Football.GOALS;
import static dev.mirrorwarp.football.Football.ONLY;
import static dev.mirrorwarp.football.Football.TEAMS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.sim.kit.TestMesh;
import dev.mirrorwarp.sim.kit.TestPlayer;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FootballTest {
    private static final Duration FRAME = Duration.ofMillis(17);

    /** Rows hold floats. */
    private static final double SLACK = 0.001;

    /** Sets up a scene, which the real game gives no way to do. */
    record Place(Ball ball) {}

    private final TestMesh mesh = TestMesh.of(Football.builder()
            .command(Place.class, (place, world) -> world.put(BALL, ONLY, place.ball()))
            .build());

    @Test
    void aGoalCountsOnceAndTheBallKicksOffAgain() {
        TestPlayer ada = mesh.join("ada", 0);
        ada.send(new Place(new Ball(30, 0, 12, 0, 0)));
        mesh.run(Duration.ofMillis(1_500));
        assertThat(ballOf(ada).x()).isGreaterThan((float) Physics.HALF_LENGTH);

        mesh.run(Duration.ofSeconds(2));
        mesh.settle();

        assertThat(mesh.effects(Football.Goal.class)).containsExactly(new Football.Goal(Team.BLUE));
        assertThat(mesh.state().scan(GOALS)).isEqualTo(Map.of(Team.BLUE, 1, Team.ORANGE, 0));
        assertThat(mesh.state().get(BALL, ONLY)).isEqualTo(Ball.ON_THE_SPOT);
    }

    @Test
    void aShotWideOfThePostComesBack() {
        TestPlayer ada = mesh.join("ada", 0);
        ada.send(new Place(new Ball(30, 8, 20, 0, 0)));
        mesh.run(Duration.ofSeconds(1));

        assertThat(ballOf(ada).vx()).isNegative();
        mesh.settle();
        assertThat(mesh.effects(Football.Goal.class)).isEmpty();
    }

    @Test
    void carsAndTheBallStayOnThePitchWhileBotsPlay() {
        mesh.invariant(
                "cars are on the pitch",
                state -> state.scan(CARS).values().stream().allMatch(FootballTest::isOnPitch));
        mesh.invariant("the ball is on the pitch or in a goal", state -> isInBounds(state.get(BALL, ONLY)));
        Map<TestPlayer, Driver> bots = new LinkedHashMap<>();
        for (TestPlayer player : join(6)) {
            Driver.Device device = bots.size() < 3 ? Driver.Device.KEYBOARD : Driver.Device.GAMEPAD;
            bots.put(player, new Driver(player.id(), device, new SplittableRandom(bots.size())));
        }

        double farthest = 0;
        while (mesh.time().toSeconds() < 30) {
            mesh.run(FRAME);
            farthest = Math.max(farthest, Math.abs(mesh.state().get(BALL, ONLY).x()));
            double seconds = (double) mesh.time().toMillis() / 1_000;
            bots.forEach((player, driver) ->
                    player.setInput(driver.drive(seconds, player.sees(CARS), player.sees(TEAMS), ballOf(player))));
        }

        assertThat(farthest)
                .as("how far the bots drove the ball")
                .isGreaterThan(Physics.HALF_LENGTH - Physics.BANK_WIDTH);
    }

    @Test
    void newcomersJoinTheSmallerTeam() {
        List<TestPlayer> players = join(6);
        mesh.settle();
        expectThreeASide();

        players.stream()
                .filter(player -> mesh.state().get(TEAMS, player.id()) == Team.ORANGE)
                .limit(2)
                .toList()
                .forEach(TestPlayer::leave);
        mesh.settle();
        mesh.join("ada", 0);
        mesh.join("bo", 2);
        mesh.settle();

        expectThreeASide();
    }

    private void expectThreeASide() {
        assertThat(mesh.state().scan(TEAMS).values())
                .hasSize(6)
                .filteredOn(Team.BLUE::equals)
                .hasSize(3);
        assertThat(mesh.state().scan(CARS)).hasSize(6);
    }

    private List<TestPlayer> join(int count) {
        return IntStream.range(0, count)
                .mapToObj(number -> mesh.join("player " + number, number % 3))
                .toList();
    }

    private static Ball ballOf(TestPlayer player) {
        return player.sees(BALL).getOrDefault(ONLY, Ball.ON_THE_SPOT);
    }

    private static boolean isOnPitch(Car car) {
        return fits(car.x(), car.y(), Car.RADIUS, Physics.HALF_LENGTH, Physics.HALF_WIDTH);
    }

    private static boolean isInBounds(Ball ball) {
        return fits(ball.x(), ball.y(), Ball.RADIUS, Physics.HALF_LENGTH, Physics.HALF_WIDTH)
                || fits(
                        ball.x(),
                        ball.y(),
                        Ball.RADIUS,
                        Physics.HALF_LENGTH + Physics.GOAL_DEPTH,
                        Physics.GOAL_HALF_WIDTH);
    }

    private static boolean fits(double x, double y, double radius, double halfLength, double halfWidth) {
        return Math.abs(x) + radius <= halfLength + SLACK && Math.abs(y) + radius <= halfWidth + SLACK;
    }
}
