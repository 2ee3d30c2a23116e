/** How the engine sees a game. Not for games to use: it changes without notice. */
@NullMarked
package dev.mirrorwarp.api.internal;

import org.jspecify.annotations.NullMarked;
