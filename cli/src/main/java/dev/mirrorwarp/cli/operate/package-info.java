/** What an operator does around a mesh: writes its settings, asks how it is, loads it, and moves its world. */
@NullMarked
package dev.mirrorwarp.cli.operate;

import org.jspecify.annotations.NullMarked;
