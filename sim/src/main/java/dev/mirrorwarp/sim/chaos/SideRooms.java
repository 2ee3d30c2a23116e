package dev.mirrorwarp.sim.chaos;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.core.node.ServerCommand;
import dev.mirrorwarp.core.rules.Quarantine;
import dev.mirrorwarp.sim.SimulatedMirror;
import dev.mirrorwarp.sim.Simulation;
import dev.mirrorwarp.sim.audit.RandomGame;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** The rooms beside the main ones. Players come and go in them, so they sleep and wake, and some of their rules run away. */
final class SideRooms {
    private final Simulation simulation;
    private final Choices choices;
    private final RandomGame game;
    private final RoomFaults faults;
    private final BiFunction<PlayerId, String, ChaosClient> seat;
    private final int count;
    private final double misbehaviourShare;
    private final List<ChaosClient> visitors = new ArrayList<>();
    private long commands;

    SideRooms(
            Simulation simulation,
            Choices choices,
            RandomGame game,
            RoomFaults faults,
            BiFunction<PlayerId, String, ChaosClient> seat) {
        this.simulation = simulation;
        this.choices = choices;
        this.game = game;
        this.faults = faults;
        this.seat = seat;
        count = choices.of(2, 8, 40);
        misbehaviourShare = choices.of(0.0, 0.03, 0.1);
    }

    /** Does one thing in one of them. */
    void act() {
        String room = "side " + choices.below(count);
        SimulatedMirror home =
                simulation.mirror(choices.below(simulation.mirrors().size()));
        commands++;
        if (choices.chance(0.1)) {
            visit(choices.chance(0.5) ? room : "");
        } else if (choices.chance(0.1)) {
            Record operation = choices.chance(0.7) ? new Quarantine.Release() : new Quarantine.Delete();
            ServerCommand command = new ServerCommand(room, "operation " + commands, operation);
            home.serve((core, now) -> core.submit(command, now));
        } else {
            Record value = choices.chance(misbehaviourShare)
                    ? misbehaviour()
                    : choices.chance(0.4)
                            ? new RoomFaults.Doze(500 + choices.below(6_000))
                            : game.command(choices.random);
            Command command = new Command(room, new PlayerId("unseated"), commands, value);
            home.serve((core, now) -> core.submit(command, now));
        }
    }

    List<ChaosClient> visitors() {
        return visitors;
    }

    private Record misbehaviour() {
        int size = simulation.mirrors().size();
        // A mirror that is behind gets a ruling before it has met the trouble itself.
        if (choices.chance(0.5)) {
            simulation.mirror(choices.below(size)).pause(choices.millis(300, 900));
        }
        return faults.misbehaviour(size);
    }

    private void visit(String room) {
        ChaosClient visitor = seat.apply(new PlayerId("visitor " + commands), room);
        visitors.add(visitor);
        for (int i = 0; i < 4; i++) {
            simulation.time().after(1_000L * choices.below(2_000), () -> {
                visitor.play(game.command(choices.random));
                visitor.mark();
            });
        }
        simulation.time().after(1_000L * (2_000 + choices.below(2_000)), visitor::leave);
    }
}
