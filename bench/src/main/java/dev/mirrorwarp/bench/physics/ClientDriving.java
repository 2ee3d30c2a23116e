package dev.mirrorwarp.bench.physics;

import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.football.Driver;
import dev.mirrorwarp.football.Football;
import dev.mirrorwarp.football.Stick;

/** Lets a bot drive by what a real client sees. */
public final class ClientDriving {
    private ClientDriving() {}

    public static Stick stickOf(Driver driver, MirrorClient client) {
        return driver.drive(
                (double) System.nanoTime() / 1e9,
                client.scan(Football.CARS),
                client.scan(Football.TEAMS),
                client.get(Football.BALL, Football.ONLY));
    }
}
