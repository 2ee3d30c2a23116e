/** Internal. Which rows each player sees, and what they must be sent to see them. */
@NullMarked
package dev.mirrorwarp.core.views;

import org.jspecify.annotations.NullMarked;
