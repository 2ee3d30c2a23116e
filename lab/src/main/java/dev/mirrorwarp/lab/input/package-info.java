/** Reads traces and latency tables, as people save them. */
@NullMarked
package dev.mirrorwarp.lab.input;

import org.jspecify.annotations.NullMarked;
