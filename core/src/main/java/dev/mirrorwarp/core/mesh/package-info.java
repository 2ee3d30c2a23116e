/** Internal. How a mirror comes into the mesh and stays there: reports, decisions, and copies of the world. */
@NullMarked
package dev.mirrorwarp.core.mesh;

import org.jspecify.annotations.NullMarked;
