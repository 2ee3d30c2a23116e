package dev.mirrorwarp.core.link;

/**
 * One end of an exchange of events.
 *
 * @param number in its events' stamps
 * @param sinceEpoch the first epoch of its stream, which tells it from every earlier incarnation of that mirror
 */
public record StreamPeer(String name, int number, long sinceEpoch) {}
