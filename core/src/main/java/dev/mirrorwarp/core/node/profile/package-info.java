/** What a mirror's rules cost, and which rows make them run again. */
@NullMarked
package dev.mirrorwarp.core.node.profile;

import org.jspecify.annotations.NullMarked;
