package dev.mirrorwarp.core.store;

/**
 * Whose disk this is. It is written once.
 *
 * @param volume random, to tell this disk from any other that the mirror has had
 */
public record MirrorIdentity(String name, long volume) {}
