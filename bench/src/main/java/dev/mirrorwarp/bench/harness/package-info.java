/** Runs trials in turn, each in a JVM of its own, and reports their results. */
@NullMarked
package dev.mirrorwarp.bench.harness;

import org.jspecify.annotations.NullMarked;
