package dev.mirrorwarp.core.event;

import org.jspecify.annotations.Nullable;

/** A key and its value, which is null where the row is absent or removed. */
public record Row(Key key, @Nullable Value value) {}
