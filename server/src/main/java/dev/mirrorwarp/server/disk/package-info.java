/** A mirror's data directory, and the SQLite database in it. Internal: it is public for Mirrorwarp's own tools. */
@NullMarked
package dev.mirrorwarp.server.disk;

import org.jspecify.annotations.NullMarked;
