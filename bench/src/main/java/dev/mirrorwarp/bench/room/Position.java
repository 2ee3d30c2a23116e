package dev.mirrorwarp.bench.room;

/** Where a player is. As a command, it moves them there. */
public record Position(float x, float y) {}
