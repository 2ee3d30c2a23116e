package dev.mirrorwarp.sim;

import dev.mirrorwarp.wire.client.Plan;
import dev.mirrorwarp.wire.client.Player;
import dev.mirrorwarp.wire.client.Receipt;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * The production client in virtual time. Its plan's addresses are mirrors' names, and its token is its name. What a listener
 * throws reaches whoever runs the simulation.
 */
public final class SimulatedPlayer extends SimulatedClient<Player> {
    SimulatedPlayer(
            Plan plan,
            Function<String, SimulatedMirror> mirrors,
            ToLongFunction<String> oneWayMicros,
            VirtualTime time,
            Random random) {
        super(dialer -> new Player(plan, dialer, random, SimulatedPlayer::rethrow), mirrors, oneWayMicros, time);
    }

    /** Sends a command, and returns a list to which its receipts are added as they come. */
    public List<Receipt> send(Record command) {
        return room().send(command);
    }

    public void setInput(Record input) {
        room().setInput(input);
    }

    public void leave() {
        room().leave();
    }

    /** Joins a further room as the same player, on the same connection, whether or not the first room has ended. */
    public SimulatedRoom join(Plan plan) {
        Player further = player().join(plan);
        drive(Player::tick);
        return new SimulatedRoom(this, further);
    }

    /** The first room, in the same form as the further ones. */
    public SimulatedRoom room() {
        return new SimulatedRoom(this, player());
    }

    /** The client in its first room, to look at. Feed it through this class alone. */
    public Player player() {
        return logic();
    }

    private static void rethrow(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        throw failure instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(failure);
    }
}
