package dev.mirrorwarp.core.node.session;

import java.util.List;

/**
 * How a mirror serves its own players.
 *
 * @param updatesPerSecond the most that a client is sent
 * @param commandsPerSecond for each client, which may save up two seconds' worth
 *
 * @param addresses where clients reach the mesh's mirrors
 */
public record SessionSettings(int updatesPerSecond, int commandsPerSecond, List<String> addresses) {
    public static final SessionSettings DEFAULT = new SessionSettings(60, 120, List.of());

    public SessionSettings {
        addresses = List.copyOf(addresses);
        if (updatesPerSecond < 4 || updatesPerSecond > 1_000) {
            throw new IllegalArgumentException("updates per second are from 4 to 1000, not " + updatesPerSecond);
        }
        if (commandsPerSecond < 1 || commandsPerSecond > 100_000) {
            throw new IllegalArgumentException("commands per second are from 1 to 100000, not " + commandsPerSecond);
        }
    }

    public SessionSettings with(List<String> addresses) {
        return new SessionSettings(updatesPerSecond, commandsPerSecond, addresses);
    }

    public long updateMicros() {
        return 1_000_000 / updatesPerSecond;
    }
}
