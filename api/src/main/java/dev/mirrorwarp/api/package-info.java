/** What a game is written against. Start at {@link dev.mirrorwarp.api.Game}. */
@NullMarked
package dev.mirrorwarp.api;

import org.jspecify.annotations.NullMarked;
