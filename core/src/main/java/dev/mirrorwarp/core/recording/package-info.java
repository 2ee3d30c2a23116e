/** Writes rooms' final history as recordings, and runs those again. The format is in docs/wire-format.md. */
@NullMarked
package dev.mirrorwarp.core.recording;

import org.jspecify.annotations.NullMarked;
