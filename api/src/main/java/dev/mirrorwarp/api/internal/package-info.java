/** Internal. How the engine sees a game. */
@NullMarked
package dev.mirrorwarp.api.internal;

import org.jspecify.annotations.NullMarked;
