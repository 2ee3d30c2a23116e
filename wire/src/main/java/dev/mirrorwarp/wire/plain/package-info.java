/**
 * Internal. Values as plain data, by name and without their classes: null, booleans, longs, doubles, strings, lists,
 * and maps with string keys. That is what JSON holds, and what survives a change of a game's records.
 */
@NullMarked
package dev.mirrorwarp.wire.plain;

import org.jspecify.annotations.NullMarked;
