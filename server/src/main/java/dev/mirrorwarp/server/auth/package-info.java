/** Internal: turns tokens into players, and reads the keys that check them. */
@NullMarked
package dev.mirrorwarp.server.auth;

import org.jspecify.annotations.NullMarked;
