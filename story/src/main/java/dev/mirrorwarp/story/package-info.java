/** Cyberdrama: a story that people and synthetic agents shape together. */
@NullMarked
package dev.mirrorwarp.story;

import org.jspecify.annotations.NullMarked;
