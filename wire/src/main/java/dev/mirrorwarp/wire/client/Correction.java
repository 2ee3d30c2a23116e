package dev.mirrorwarp.wire.client;

/**
 * A row was shown wrongly, and has been put right. Both values are of one moment: the last update's, or with {@linkplain Plan#predictSteps
 * prediction}, the one that
 * is being drawn.
 */
public record Correction<K, V>(K key, V before, V after) {}
