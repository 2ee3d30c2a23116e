/** A story as its author wrote it: reading the file, and finding its mistakes. */
@NullMarked
package dev.mirrorwarp.story.script;

import org.jspecify.annotations.NullMarked;
