/** A story on a local mesh. */
@NullMarked
package dev.mirrorwarp.cli.story;

import org.jspecify.annotations.NullMarked;
