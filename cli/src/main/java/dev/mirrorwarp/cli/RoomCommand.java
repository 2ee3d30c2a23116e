package dev.mirrorwarp.cli;

import dev.mirrorwarp.cli.serve.Requests;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "room",
        description = "Releases a quarantined room of a running mesh, or deletes a room.",
        footer =
                "%nRun it on the machine of any mirror, with that mirror's user, file and MIRRORWARP_ variables.%nmirrorwarp status --token-file names the quarantined rooms.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class RoomCommand implements Callable<Integer> {
    private enum Action {
        RELEASE,
        DELETE
    }

    @Parameters(
            index = "0",
            paramLabel = "release|delete",
            description = "release lets the room run again. delete removes its rows and timers for good.")
    private Action action;

    @Parameters(index = "1", paramLabel = "ROOM", description = "The room's name.")
    private String room;

    @Mixin
    private MirrorRequest request;

    @Override
    public Integer call() throws InterruptedException {
        return action == Action.RELEASE
                ? request.send(Requests.Verb.RELEASE, room, "Released " + room + ".")
                : request.send(Requests.Verb.DELETE, room, "Deleted " + room + ".");
    }
}
