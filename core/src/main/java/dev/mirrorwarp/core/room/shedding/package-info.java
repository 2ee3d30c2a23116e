/** Internal. The queue of peers' events, and the policies that skip or put off some of them. */
@NullMarked
package dev.mirrorwarp.core.room.shedding;

import org.jspecify.annotations.NullMarked;
