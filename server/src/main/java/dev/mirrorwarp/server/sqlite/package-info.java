/** Internal: a mirror's data directory, and the SQLite database in it. */
@NullMarked
package dev.mirrorwarp.server.sqlite;

import org.jspecify.annotations.NullMarked;
