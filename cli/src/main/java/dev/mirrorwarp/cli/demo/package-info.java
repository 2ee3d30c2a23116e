/** The arena on a local mesh, with bots. */
@NullMarked
package dev.mirrorwarp.cli.demo;

import org.jspecify.annotations.NullMarked;
