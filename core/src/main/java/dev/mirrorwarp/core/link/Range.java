package dev.mirrorwarp.core.link;

/** Sequence numbers, both ends included. */
record Range(long first, long last) {}
