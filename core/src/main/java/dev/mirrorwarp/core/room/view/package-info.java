/** Internal. What each player sees of a room. */
@NullMarked
package dev.mirrorwarp.core.room.view;

import org.jspecify.annotations.NullMarked;
