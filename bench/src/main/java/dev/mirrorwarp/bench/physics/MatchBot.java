package dev.mirrorwarp.bench.physics;

import dev.mirrorwarp.football.Ball;
import dev.mirrorwarp.football.Driver;
import dev.mirrorwarp.football.Football;
import dev.mirrorwarp.football.Stick;
import dev.mirrorwarp.sim.kit.TestPlayer;
import dev.mirrorwarp.wire.client.Blend;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** A bot with a screen of its own, at about 60 frames a second. It times each of its inputs. */
final class MatchBot {
    private record Sent(Stick stick, Duration time) {}

    private static final Blend<Ball> BALL_BLEND =
            ((Blend<Ball>) MatchBot::between).unless((from, to) -> from.kickOffSteps() > 0 && to.kickOffSteps() == 0);

    final TestPlayer player;
    final List<Double> inputMillis = new ArrayList<>();

    private final Driver driver;
    private final Supplier<Duration> clock;
    private final Duration frame;
    private final List<Sent> unanswered = new ArrayList<>();
    private Duration nextFrame;
    private Stick pressed = Stick.RELEASED;
    private Stick answered = Stick.RELEASED;

    MatchBot(TestPlayer player, Driver.Device device, SplittableRandom random, Supplier<Duration> clock) {
        this.player = player;
        this.clock = clock;
        driver = new Driver(player.id(), device, random);
        // No screen is in step with the game's ticks.
        frame = Duration.ofNanos(random.nextLong(16_700_000, 17_000_000));
        nextFrame = clock.get().plusNanos(random.nextLong(frame.toNanos()));
        player.onUpdate(this::timeAnswer);
    }

    void play() {
        Duration now = clock.get();
        if (now.compareTo(nextFrame) < 0) {
            return;
        }
        nextFrame = nextFrame.plus(frame).compareTo(now) > 0 ? nextFrame.plus(frame) : now.plus(frame);
        Stick stick = driver.drive(
                (double) now.toNanos() / 1e9,
                player.draws(Football.CARS, (from, to, share) -> from),
                player.sees(Football.TEAMS),
                player.draws(Football.BALL, BALL_BLEND).getOrDefault(Football.ONLY, Ball.ON_THE_SPOT));
        if (!stick.equals(pressed)) {
            pressed = stick;
            unanswered.add(new Sent(stick, now));
            player.setInput(stick);
        }
    }

    private static Ball between(Ball from, Ball to, double share) {
        return new Ball(
                (float) (from.x() + (to.x() - from.x()) * share),
                (float) (from.y() + (to.y() - from.y()) * share),
                from.vx(),
                from.vy(),
                from.kickOffSteps());
    }

    /** The home's rows are never predicted, and the stick's row comes in one update with the car that it has moved. */
    private void timeAnswer() {
        Stick shown = player.sees(Football.STICKS).getOrDefault(player.id(), Stick.RELEASED);
        if (shown.equals(answered)) {
            return;
        }
        answered = shown;
        // An input that a newer one replaced is answered along with that.
        List<Sent> done = unanswered.subList(
                0, unanswered.stream().map(Sent::stick).toList().indexOf(shown) + 1);
        done.forEach(
                sent -> inputMillis.add((double) clock.get().minus(sent.time).toNanos() / 1e6));
        done.clear();
    }
}
