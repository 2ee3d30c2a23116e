package dev.mirrorwarp.core.cluster.config;

/**
 * A mirror with its disk. A wiped mirror has forgotten its votes and its cuts, so it returns as another voter.
 *
 * @param volume random, and written when the disk was first used
 */
public record Voter(String name, long volume) {}
