/** Internal. What a mirror keeps on disk, over a plain ordered store that its driver supplies. */
@NullMarked
package dev.mirrorwarp.core.storage;

import org.jspecify.annotations.NullMarked;
