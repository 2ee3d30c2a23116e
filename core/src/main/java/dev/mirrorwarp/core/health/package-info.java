/** Internal. What a mirror counts, and how it stops when it must. */
@NullMarked
package dev.mirrorwarp.core.health;

import org.jspecify.annotations.NullMarked;
