/** The {@code mirrorwarp} command. */
@NullMarked
package dev.mirrorwarp.cli;

import org.jspecify.annotations.NullMarked;
