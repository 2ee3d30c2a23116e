/** Benchmarks. Timings never decide a test. */
@NullMarked
package dev.mirrorwarp.bench;

import org.jspecify.annotations.NullMarked;
