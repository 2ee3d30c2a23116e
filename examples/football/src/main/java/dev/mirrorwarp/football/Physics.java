package dev.mirrorwarp.football;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.World;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The step: moves the cars and the ball by one tick, and scores goals. */
public final class Physics {
    public static final int STEPS_PER_SECOND = 60;
    public static final double HALF_LENGTH = 35;
    public static final double HALF_WIDTH = 22;
    public static final double GOAL_HALF_WIDTH = 7;
    public static final double GOAL_DEPTH = 4;

    public static final double BANK_WIDTH = 4;

    /** In radians a second. */
    static final double TURN_RATE = 3.2;

    private static final double SECONDS = 1.0 / STEPS_PER_SECOND;
    private static final int KICK_OFF_STEPS = 2 * STEPS_PER_SECOND;

    private static final int RECHARGE_STEPS = STEPS_PER_SECOND;

    /** In metres a second, each second. With the drag, a car reaches 18 m/s. */
    private static final double ENGINE = 22;

    private static final double BANK_PULL = 16;

    /** In metres a second, all at once. */
    private static final double DASH = 7;

    // The shares of their speed that bodies lose in a second.
    private static final double CAR_DRAG = 1.2;
    private static final double TYRE_GRIP = 9;
    private static final double BALL_DRAG = 0.6;

    /** Slower than this, a body stops, and its row stops changing. */
    private static final double REST_SPEED = 0.005;

    private static final double CAR_MASS = 6;

    private Physics() {}

    public static void step(World world) {
        Map<PlayerId, Car> cars = new LinkedHashMap<>(world.scan(Football.CARS));
        cars.replaceAll((player, car) -> drive(car, world.get(Football.STICKS, player)));
        Map<PlayerId, Body> bodies = new LinkedHashMap<>();
        cars.forEach((player, car) ->
                bodies.put(player, new Body(Car.RADIUS, CAR_MASS, car.x(), car.y(), car.vx(), car.vy())));
        Ball before = world.get(Football.BALL, Football.ONLY);
        Body ball = new Body(
                Ball.RADIUS, 1, before.x(), before.y(), slowed(before.vx(), BALL_DRAG), slowed(before.vy(), BALL_DRAG));

        move(List.copyOf(bodies.values()), ball);

        cars.forEach((player, car) -> {
            Body body = requireNonNull(bodies.get(player));
            world.put(
                    Football.CARS,
                    player,
                    new Car(
                            (float) body.x,
                            (float) body.y,
                            (float) body.vx,
                            (float) body.vy,
                            car.heading(),
                            car.rechargeSteps()));
        });
        world.put(Football.BALL, Football.ONLY, referee(before, ball, world));
    }

    private static Car drive(Car car, Stick stick) {
        double heading = car.heading() + stick.steer() * TURN_RATE * SECONDS;
        double cos = StrictMath.cos(heading);
        double sin = StrictMath.sin(heading);
        boolean dashes = stick.dash() && car.rechargeSteps() == 0;
        double push = stick.throttle() * ENGINE * SECONDS + (dashes ? DASH : 0);
        double ahead = slowed(car.vx() * cos + car.vy() * sin, CAR_DRAG) + push;
        double aside = slowed(car.vy() * cos - car.vx() * sin, TYRE_GRIP);
        return new Car(
                car.x(),
                car.y(),
                (float) (ahead * cos - aside * sin),
                (float) (ahead * sin + aside * cos),
                (float) heading,
                dashes ? RECHARGE_STEPS : Math.max(0, car.rechargeSteps() - 1));
    }

    private static void move(List<Body> cars, Body ball) {
        cars.forEach(car -> car.move(SECONDS));
        boolean wasInNet = Math.abs(ball.x) > HALF_LENGTH - ball.radius + 0.01;
        ball.move(SECONDS);
        if (Math.abs(ball.y) > GOAL_HALF_WIDTH) {
            ball.vx -= slope(ball.x, HALF_LENGTH) * SECONDS;
            ball.vy -= slope(ball.y, HALF_WIDTH) * SECONDS;
        }
        for (int i = 0; i < cars.size(); i++) {
            for (Body other : cars.subList(i + 1, cars.size())) {
                cars.get(i).collide(other, 0.3);
            }
            cars.get(i).collide(ball, 0.6);
        }
        cars.forEach(car -> car.bounceWithin(HALF_LENGTH, HALF_WIDTH, 0.3));
        boolean facesGoal = wasInNet || Math.abs(ball.y) < GOAL_HALF_WIDTH - ball.radius;
        ball.bounceWithin(
                HALF_LENGTH + (facesGoal ? GOAL_DEPTH : 0),
                wasInNet ? GOAL_HALF_WIDTH : HALF_WIDTH,
                wasInNet ? 0.2 : 0.8);
    }

    /** The wait for the kick-off is counted in the ball's row, and not by a timer, so that a client can predict it. */
    private static Ball referee(Ball before, Body ball, World world) {
        if (before.kickOffSteps() == 1) {
            return Ball.ON_THE_SPOT;
        }
        int kickOffSteps = Math.max(0, before.kickOffSteps() - 1);
        if (kickOffSteps == 0 && Math.abs(ball.x) > HALF_LENGTH + ball.radius) {
            Team scorer = ball.x > 0 ? Team.BLUE : Team.ORANGE;
            world.put(Football.GOALS, scorer, world.get(Football.GOALS, scorer) + 1);
            world.emit(Audience.room(), new Football.Goal(scorer));
            kickOffSteps = KICK_OFF_STEPS;
        }
        return new Ball((float) ball.x, (float) ball.y, (float) ball.vx, (float) ball.vy, kickOffSteps);
    }

    /** The pitch rises towards its walls, where no car could get behind the ball. */
    private static double slope(double position, double wall) {
        return Math.abs(position) > wall - BANK_WIDTH ? Math.copySign(BANK_PULL, position) : 0;
    }

    private static double slowed(double speed, double drag) {
        return Math.abs(speed) < REST_SPEED ? 0 : speed * (1 - drag * SECONDS);
    }
}
