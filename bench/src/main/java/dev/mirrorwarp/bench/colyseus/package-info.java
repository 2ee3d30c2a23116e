/** Installs and runs the scripts in {@code bench/colyseus}, and joins their rooms. */
@NullMarked
package dev.mirrorwarp.bench.colyseus;

import org.jspecify.annotations.NullMarked;
