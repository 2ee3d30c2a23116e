/** Keeps recordings as files. */
@NullMarked
package dev.mirrorwarp.server.recording;

import org.jspecify.annotations.NullMarked;
