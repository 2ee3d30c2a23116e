/**
 * A mesh of production mirrors in virtual time. A seed gives the same run. Internal, but for what the Java client's manual
 * shows of {@code Simulation} and {@code SimulatedPlayer}.
 */
@NullMarked
package dev.mirrorwarp.sim;

import org.jspecify.annotations.NullMarked;
