/** Internal. The canonical encoding of records, and the bytes underneath it. */
@NullMarked
package dev.mirrorwarp.wire;

import org.jspecify.annotations.NullMarked;
