package dev.mirrorwarp.cli.demo;

import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.football.Driver;
import dev.mirrorwarp.football.Football;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Shows a {@link Driver} the newest rows, and presses what it chooses. Like the page, it predicts nothing. */
final class FootballBot implements Bot.Mind {
    private final Driver.Device device;
    private final long startNanos = System.nanoTime();
    private @Nullable Driver driver;

    FootballBot(Driver.Device device) {
        this.device = device;
    }

    @Override
    public void play(MirrorClient client) {
        if (driver == null) {
            driver = new Driver(client.player(), device, new Random());
        }
        client.setInput(driver.drive(
                (System.nanoTime() - startNanos) / 1e9,
                client.scan(Football.CARS),
                client.scan(Football.TEAMS),
                client.get(Football.BALL, Football.ONLY)));
    }
}
