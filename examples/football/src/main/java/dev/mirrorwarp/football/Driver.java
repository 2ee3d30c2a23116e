package dev.mirrorwarp.football;

import dev.mirrorwarp.api.PlayerId;
import java.util.Map;
import java.util.random.RandomGenerator;

/**
 * A bot that steers as a person does. It makes up its mind a few times a second, and holds to that in between. On a keyboard it taps and
 * holds keys. On a gamepad its thumb takes a tenth of a second across, so its input changes in most frames.
 */
public final class Driver {
    /** What it drives with. */
    public enum Device {
        KEYBOARD,
        GAMEPAD
    }

    private static final double MIN_HOLD_SECONDS = 0.08;
    private static final double MAX_HOLD_SECONDS = 0.25;
    private static final double THUMB_PER_SECOND = 10;
    private static final int STICK_POSITIONS = 32;

    /** So many of each team go for the ball, and the others cover. */
    private static final int CHASERS = 2;

    private final PlayerId self;
    private final Device device;
    private final RandomGenerator random;
    private final double lane;
    private Stick intent = Stick.RELEASED;
    private double thumb;
    private double lastSeconds;
    private double decideAtSeconds;
    private double backOffUntilSeconds;

    public Driver(PlayerId self, Device device, RandomGenerator random) {
        this.self = self;
        this.device = device;
        this.random = random;
        lane = random.nextDouble(-0.7, 0.7) * Physics.HALF_WIDTH;
    }

    /** Call in each frame, with a clock's reading and what the player sees. */
    public Stick drive(double seconds, Map<PlayerId, Car> cars, Map<PlayerId, Team> teams, Ball ball) {
        Car car = cars.get(self);
        Team team = teams.get(self);
        if (car == null || team == null) {
            return Stick.RELEASED;
        }
        if (seconds >= decideAtSeconds) {
            long nearer = cars.entrySet().stream()
                    .filter(other ->
                            teams.get(other.getKey()) == team && distance(other.getValue(), ball) < distance(car, ball))
                    .count();
            if (distance(car, ball) < 6 && Math.hypot(ball.vx(), ball.vy()) < 2 && Math.hypot(car.vx(), car.vy()) < 2) {
                // The ball is jammed, and would stay so while everyone pushes.
                backOffUntilSeconds = seconds + random.nextDouble(1, 3);
            }
            boolean chases = nearer < CHASERS && ball.kickOffSteps() == 0 && seconds >= backOffUntilSeconds;
            decide(seconds, car, team, ball.kickOffSteps() > 0 ? Ball.ON_THE_SPOT : ball, chases);
        }
        double reach = THUMB_PER_SECOND * (seconds - lastSeconds);
        lastSeconds = seconds;
        thumb = device == Device.KEYBOARD
                ? intent.steer()
                : thumb + Math.max(-reach, Math.min(reach, intent.steer() - thumb));
        return new Stick(
                (float) Math.round(thumb * STICK_POSITIONS) / STICK_POSITIONS, intent.throttle(), intent.dash());
    }

    private void decide(double seconds, Car car, Team team, Ball ball, boolean chases) {
        double distance = distance(car, ball);
        double x = (ball.x() - team.direction() * Physics.HALF_LENGTH) / 2;
        double y = (ball.y() + lane) / 2;
        if (chases) {
            // Behind where the ball is going, as seen from the goal.
            double lead = Math.min(0.6, distance / 20);
            double shot = Math.atan2(-ball.y(), team.direction() * Physics.HALF_LENGTH - ball.x());
            double behind = Math.max(1, Math.min(5, distance / 3));
            x = ball.x() + ball.vx() * lead - Math.cos(shot) * behind;
            y = ball.y() + ball.vy() * lead - Math.sin(shot) * behind;
        }
        double aim = Math.atan2(y - car.y(), x - car.x()) + 0.08 * random.nextGaussian();
        double turn = Math.IEEEremainder(aim - car.heading(), 2 * Math.PI);
        double steer = device == Device.GAMEPAD ? 1.3 * turn : Math.abs(turn) < 0.2 ? 0 : Math.signum(turn);
        boolean coasts = Math.hypot(x - car.x(), y - car.y()) < (chases ? 6 : 10) && Math.abs(turn) > 1.2;
        // Into the ball, as players do, or to get to it first.
        boolean dashes = chases && car.rechargeSteps() == 0 && Math.abs(turn) < 0.4 && (distance < 8 || distance > 25);
        intent = new Stick((float) steer, coasts ? 0 : 1, dashes);
        double hold = device == Device.KEYBOARD && steer != 0
                ? Math.abs(turn) / Physics.TURN_RATE
                : MAX_HOLD_SECONDS * random.nextDouble(0.5, 1);
        decideAtSeconds = seconds + Math.max(MIN_HOLD_SECONDS, Math.min(MAX_HOLD_SECONDS, hold));
    }

    private static double distance(Car car, Ball ball) {
        return Math.hypot(ball.x() - car.x(), ball.y() - car.y());
    }
}
