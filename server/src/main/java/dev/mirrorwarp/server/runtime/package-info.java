/** Internal: a server's settings, life cycle and logs, and the threads that run its mirror and its {@code onFinal} handlers. */
@NullMarked
package dev.mirrorwarp.server.runtime;

import org.jspecify.annotations.NullMarked;
