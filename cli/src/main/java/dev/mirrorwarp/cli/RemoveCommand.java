package dev.mirrorwarp.cli;

import dev.mirrorwarp.cli.serve.Requests;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "remove",
        description = "Removes a mirror from a running mesh for good.",
        footer =
                "%nRun it on the machine of a mirror that is staying, with that mirror's user, file and MIRRORWARP_ variables.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class RemoveCommand implements Callable<Integer> {

    @Parameters(paramLabel = "NAME", description = "The mirror to remove, which may be running or down.")
    private String name;

    @Mixin
    private MirrorRequest request;

    @Override
    public Integer call() throws InterruptedException {
        return request.send(
                Requests.Verb.REMOVE, name, "Removed " + name + ". Take it out of every mirror's [mirrors].");
    }
}
