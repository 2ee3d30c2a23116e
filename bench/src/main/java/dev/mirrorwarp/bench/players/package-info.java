/** Players light enough to share two cores with the servers that they load. */
@NullMarked
package dev.mirrorwarp.bench.players;

import org.jspecify.annotations.NullMarked;
