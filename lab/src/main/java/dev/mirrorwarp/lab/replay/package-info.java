/** Plays a recorded match through a mesh, simulated or real, and measures it. */
@NullMarked
package dev.mirrorwarp.lab.replay;

import org.jspecify.annotations.NullMarked;
