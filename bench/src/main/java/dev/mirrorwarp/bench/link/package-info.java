/** The link alone at saturation, against Aeron, and against raw UDP as the limit. */
@NullMarked
package dev.mirrorwarp.bench.link;

import org.jspecify.annotations.NullMarked;
