/** Car football: two teams push a ball, in 60 steps a second. Clients send only what their players press. */
@NullMarked
package dev.mirrorwarp.football;

import org.jspecify.annotations.NullMarked;
