package dev.mirrorwarp.cli;

import dev.mirrorwarp.cli.dev.Maven;
import dev.mirrorwarp.cli.dev.Project;
import java.nio.file.Path;
import picocli.CommandLine.Parameters;

/** The game that a command builds. */
@SuppressWarnings("NullAway.Init") // Picocli sets the field.
final class ProjectFolder {
    @Parameters(
            paramLabel = "DIR",
            defaultValue = ".",
            description = "The folder with mirrorwarp.toml (default: this one).")
    private Path folder;

    Project open() {
        return new Project(folder, new Maven());
    }
}
