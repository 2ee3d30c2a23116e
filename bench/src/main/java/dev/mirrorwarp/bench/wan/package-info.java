/** How soon an interaction takes effect on the other nodes, across a long link that loses datagrams. */
@NullMarked
package dev.mirrorwarp.bench.wan;

import org.jspecify.annotations.NullMarked;
