/** How a mirror's cost follows the size of the world and the mesh, and what it does idle and overloaded. */
@NullMarked
package dev.mirrorwarp.bench.scale;

import org.jspecify.annotations.NullMarked;
