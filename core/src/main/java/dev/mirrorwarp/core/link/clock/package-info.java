/** Internal. Local, mesh and game time. */
@NullMarked
package dev.mirrorwarp.core.link.clock;

import org.jspecify.annotations.NullMarked;
