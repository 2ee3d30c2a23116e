package dev.mirrorwarp.sim;

import dev.mirrorwarp.wire.client.Player;
import dev.mirrorwarp.wire.client.Receipt;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One of the rooms on a {@link SimulatedPlayer}'s connection. */
public final class SimulatedRoom {
    private final SimulatedPlayer device;
    private final Player player;

    SimulatedRoom(SimulatedPlayer device, Player player) {
        this.device = device;
        this.player = player;
    }

    /** Sends a command, and returns a list to which its receipts are added as they come. */
    public List<Receipt> send(Record command) {
        List<Receipt> receipts = new ArrayList<>();
        player.send(command, receipts::add);
        device.drive((logic, now) -> {});
        return Collections.unmodifiableList(receipts);
    }

    public void setInput(Record input) {
        device.drive((logic, now) -> player.setInput(input, now));
    }

    public void leave() {
        device.drive((logic, now) -> player.leave(now));
    }

    /** The client in this room, to look at. Feed it through this class alone. */
    public Player player() {
        return player;
    }
}
