/** What the {@code recording} command does with a file: the debugger, and the trace. */
@NullMarked
package dev.mirrorwarp.cli.recording;

import org.jspecify.annotations.NullMarked;
