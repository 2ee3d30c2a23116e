/** A game author's tools: a first project, its types for TypeScript, and a local mesh that follows its sources. */
@NullMarked
package dev.mirrorwarp.cli.dev;

import org.jspecify.annotations.NullMarked;
