/** Internal. Which rooms are awake, which thread runs each, and how their parts become a cut. */
@NullMarked
package dev.mirrorwarp.core.node.scheduling;

import org.jspecify.annotations.NullMarked;
