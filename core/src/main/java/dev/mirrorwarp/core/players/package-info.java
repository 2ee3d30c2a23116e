/** Internal. Players' commands, on their way to becoming events. */
@NullMarked
package dev.mirrorwarp.core.players;

import org.jspecify.annotations.NullMarked;
