package dev.mirrorwarp.cli.architecture.core;

import dev.mirrorwarp.cli.architecture.sim.Upper;

/** Breaks the module order on purpose. */
public interface Lower {
    Upper upward();
}
