package dev.mirrorwarp.core.node.session;

import java.util.List;

/**
 * How a mirror serves its own players.
 *
 * @param updatesPerSecond the most that a client is sent
 * @param commandsPerSecond for each client, which may save up two seconds' worth
 * @param maxRooms past this many in the world, this mirror creates no more
 * @param addresses where clients reach the mesh's mirrors
 */
public record SessionSettings(int updatesPerSecond, int commandsPerSecond, int maxRooms, List<String> addresses) {
    public static final SessionSettings DEFAULT = new SessionSettings(60, 120, 10_000, List.of());

    public SessionSettings {
        addresses = List.copyOf(addresses);
        if (updatesPerSecond < 4 || updatesPerSecond > 1_000) {
            throw new IllegalArgumentException("updates per second are from 4 to 1000, not " + updatesPerSecond);
        }
        if (commandsPerSecond < 1 || commandsPerSecond > 100_000) {
            throw new IllegalArgumentException("commands per second are from 1 to 100000, not " + commandsPerSecond);
        }
        if (maxRooms < 1) {
            throw new IllegalArgumentException("the limit on rooms is 1 or more, not " + maxRooms);
        }
    }

    public SessionSettings with(List<String> addresses) {
        return new SessionSettings(updatesPerSecond, commandsPerSecond, maxRooms, addresses);
    }

    long updateMicros() {
        return 1_000_000 / updatesPerSecond;
    }
}
