/** Internal. Decides which mirrors are active, and which cuts are final. */
@NullMarked
package dev.mirrorwarp.core.cluster;

import org.jspecify.annotations.NullMarked;
