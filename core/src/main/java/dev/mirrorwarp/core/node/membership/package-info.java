/** Internal. Joining the mesh, following its epochs, and copying the world. */
@NullMarked
package dev.mirrorwarp.core.node.membership;

import org.jspecify.annotations.NullMarked;
