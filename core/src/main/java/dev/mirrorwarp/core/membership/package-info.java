/** Internal. Who is in the mesh, and what they have agreed on. */
@NullMarked
package dev.mirrorwarp.core.membership;

import org.jspecify.annotations.NullMarked;
