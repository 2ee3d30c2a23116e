/** A story in performance: the tables and rules of one room. */
@NullMarked
package dev.mirrorwarp.story.stage;

import org.jspecify.annotations.NullMarked;
