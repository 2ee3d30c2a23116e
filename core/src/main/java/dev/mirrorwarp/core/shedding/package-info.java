/** Internal. The events that wait to run, and which of them to leave out when there are too many. */
@NullMarked
package dev.mirrorwarp.core.shedding;

import org.jspecify.annotations.NullMarked;
