/** Three mirrors in processes of their own, played on for a long time, to find what grows. */
@NullMarked
package dev.mirrorwarp.bench.soak;

import org.jspecify.annotations.NullMarked;
