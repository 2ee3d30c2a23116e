/** Internal. A mesh of production mirrors in virtual time. A seed gives the same run. */
@NullMarked
package dev.mirrorwarp.sim;

import org.jspecify.annotations.NullMarked;
