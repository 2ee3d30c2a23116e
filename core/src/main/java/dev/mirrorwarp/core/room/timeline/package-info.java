/**
 * Internal. A room's versions: runs events in any order, and ends with the result of running them in stamp order.
 */
@NullMarked
package dev.mirrorwarp.core.room.timeline;

import org.jspecify.annotations.NullMarked;
