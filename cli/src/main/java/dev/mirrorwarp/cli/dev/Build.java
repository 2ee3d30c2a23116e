package dev.mirrorwarp.cli.dev;

import java.nio.file.Path;

/** Makes a project's jar. */
public interface Build {
    void run(Path folder) throws BuildException, InterruptedException;
}
