/** Plays a story in memory, by the rules of {@code stage}, to find its endings and its slips. Start at {@link StoryChecker}. */
@NullMarked
package dev.mirrorwarp.story.check;

import org.jspecify.annotations.NullMarked;
