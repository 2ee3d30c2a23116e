/**
 * Internal. Each mirror's stream of events to its peers, over sealed datagrams that may be lost, repeated or reordered.
 */
@NullMarked
package dev.mirrorwarp.core.link;

import org.jspecify.annotations.NullMarked;
