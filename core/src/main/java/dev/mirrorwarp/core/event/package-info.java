/** Internal. Events and their parts: the words that the other packages share. */
@NullMarked
package dev.mirrorwarp.core.event;

import org.jspecify.annotations.NullMarked;
