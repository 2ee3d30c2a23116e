package dev.mirrorwarp.sim.chaos;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.sim.SimulatedMirror;
import dev.mirrorwarp.sim.Simulation;

/** Rooms whose timers are each bearable, and together cost some mirrors more than they have. */
final class CrowdedRooms {
    private static final int ROOMS = 12;
    private static final int PERIOD_MILLIS = 150;

    private final Choices choices;
    private final double share;
    private long commands;

    CrowdedRooms(Choices choices) {
        this.choices = choices;
        share = choices.of(0.0, 0.0, 0.0, 0.003);
    }

    /** Now and then sets all their timers going. */
    void act(Simulation simulation) {
        if (!choices.chance(share)) {
            return;
        }
        int size = simulation.mirrors().size();
        int where = choices.of((1 << size) - 1, choices.below(1 << size));
        Record timer = new RoomFaults.Misbehave(RoomFaults.Kind.COSTLY, where, PERIOD_MILLIS);
        SimulatedMirror home = simulation.mirror(choices.below(size));
        for (int room = 0; room < ROOMS; room++) {
            Command command = new Command("crowded " + room, new PlayerId("unseated"), ++commands, timer);
            home.serve((core, now) -> core.submit(command, now));
        }
    }
}
