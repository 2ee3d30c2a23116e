/** The game that mirrors and their peers play: 90% moves, and 10% strikes between two players. */
@NullMarked
package dev.mirrorwarp.bench.duel;

import org.jspecify.annotations.NullMarked;
