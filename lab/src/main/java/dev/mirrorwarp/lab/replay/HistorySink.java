package dev.mirrorwarp.lab.replay;

import java.util.Map;

/** Takes a match's final history as it comes. Mirrors go by their numbers. */
public interface HistorySink {
    HistorySink IGNORED = new HistorySink() {};

    default void event(int row) {}

    default void result(int mirror, int row, long value) {}

    default void state(int mirror, Map<String, Long> values) {}
}
