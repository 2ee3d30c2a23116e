/** Runs contestants in turn, each in a JVM of its own, and reports their figures. */
@NullMarked
package dev.mirrorwarp.bench.harness;

import org.jspecify.annotations.NullMarked;
