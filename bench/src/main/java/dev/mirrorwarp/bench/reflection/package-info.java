/** How long a player waits to see their own command. */
@NullMarked
package dev.mirrorwarp.bench.reflection;

import org.jspecify.annotations.NullMarked;
