/** Internal. One room, which runs by itself. It knows no clock, link or disk. */
@NullMarked
package dev.mirrorwarp.core.room;

import org.jspecify.annotations.NullMarked;
