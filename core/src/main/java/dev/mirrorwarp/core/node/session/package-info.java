/** Internal. Players' connections: joining a room, commands in, updates out. */
@NullMarked
package dev.mirrorwarp.core.node.session;

import org.jspecify.annotations.NullMarked;
