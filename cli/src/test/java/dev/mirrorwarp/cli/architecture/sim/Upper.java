package dev.mirrorwarp.cli.architecture.sim;

import dev.mirrorwarp.cli.architecture.core.Lower;

/** Keeps the module order. */
public interface Upper {
    Lower downward();
}
