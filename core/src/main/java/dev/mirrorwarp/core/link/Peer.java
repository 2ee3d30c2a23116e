package dev.mirrorwarp.core.link;

/**
 * Another mirror, as a driver needs to know it.
 *
 * @param address where it says that it is reached, for a driver that was not told; empty if it has not said
 */
public record Peer(String name, String address) {}
