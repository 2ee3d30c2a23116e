package dev.mirrorwarp.core.recording;

/**
 * A way in which an event does something else now than its recording says.
 *
 * @param event the one that differs; for a hash, the last of its cut
 * @param how a clause for people
 * @param isSure false for a step that may only have written the same values in another way. If it has not, its cut has a sure one too
 */
public record Difference(PlayedEvent event, String how, boolean isSure) {}
