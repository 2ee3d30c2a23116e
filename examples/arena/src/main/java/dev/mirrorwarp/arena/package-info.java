/** A top-down shooter, as an example of a game's rules. Start at {@link dev.mirrorwarp.arena.Arena}. */
@NullMarked
package dev.mirrorwarp.arena;

import org.jspecify.annotations.NullMarked;
