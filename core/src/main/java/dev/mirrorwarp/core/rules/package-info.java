/** Internal. A game, compiled: runs one rule against whatever state it is handed, and reports what it did. */
@NullMarked
package dev.mirrorwarp.core.rules;

import org.jspecify.annotations.NullMarked;
