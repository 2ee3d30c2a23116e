/** Three mirrors on one machine for any game, and the panel that shows and steers them. Never for production. */
@NullMarked
package dev.mirrorwarp.cli.local;

import org.jspecify.annotations.NullMarked;
