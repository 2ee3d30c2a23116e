/** Internal. The history since the last final cut, kept equal to running its events in stamp order. */
@NullMarked
package dev.mirrorwarp.core.timeline;

import org.jspecify.annotations.NullMarked;
