package dev.mirrorwarp.wire.client;

import dev.mirrorwarp.api.Table;
import java.util.HashMap;
import java.util.Map;

/** Hides the jumps that corrections make in one interpolated table: each row keeps its error at first, and loses it over a moment. */
final class CorrectionSmoother<K, V> {
    /** At {@code micros} the row was shown as {@code shown}, and should have been {@code right}. */
    private record Jump<V>(long micros, V shown, V right) {}

    private static final double FADE_MICROS = 150_000;

    final Table<K, V> table;
    Blend<V> blend;

    private final Map<K, Jump<V>> jumps = new HashMap<>();

    CorrectionSmoother(Table<K, V> table, Blend<V> blend) {
        this.table = table;
        this.blend = blend;
    }

    /** Notes the rows that differ between two readings of one moment. */
    void add(Map<K, V> before, Map<K, V> after, boolean keepMoving, long nowMicros) {
        jumps.values().removeIf(jump -> nowMicros - jump.micros >= FADE_MICROS);
        after.forEach((key, right) -> {
            V wrong = before.get(key);
            if (wrong == null) {
                jumps.remove(key);
            } else if (!wrong.equals(right)) {
                jumps.put(key, new Jump<>(nowMicros, smooth(key, wrong, keepMoving, nowMicros), right));
            }
        });
    }

    /**
     * A row as it is to be shown.
     *
     * @param keepMoving whether to add the error to the row's motion, which calls the blend with a negative share. Otherwise the row
     *     eases over from where it was shown
     */
    V smooth(K key, V value, boolean keepMoving, long nowMicros) {
        Jump<V> jump = jumps.get(key);
        double left = jump == null ? 0 : 1 - (double) (nowMicros - jump.micros) / FADE_MICROS;
        if (jump == null || left <= 0 || blend.jumps(jump.shown, value)) {
            return value;
        }
        // The first is value + left * (shown - right), for which a blend is the only arithmetic at hand.
        V smooth = keepMoving
                ? blend.between(blend.between(value, jump.shown, left / (1 + left)), jump.right, -left)
                : blend.between(value, jump.shown, left);
        // A blend may take what it cannot mix from either end.
        return blend.between(smooth, value, 0);
    }
}
