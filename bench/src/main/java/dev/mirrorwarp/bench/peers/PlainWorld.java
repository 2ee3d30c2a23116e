package dev.mirrorwarp.bench.peers;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.bench.duel.Duel;
import dev.mirrorwarp.bench.duel.Script;
import java.util.HashMap;
import java.util.Map;

/** {@link Duel}'s state and rules in plain maps, with no history, hash or disk. One thread at a time may use it. */
public final class PlainWorld {
    private static final Duel.Position ORIGIN = new Duel.Position(0, 0);

    private final Map<PlayerId, Duel.Position> positions = new HashMap<>();
    private final Map<PlayerId, Integer> health = new HashMap<>();

    public void apply(Script.Act act) {
        if (act.command() instanceof Duel.Move move) {
            positions.put(act.player(), move.to());
        } else {
            PlayerId target = ((Duel.Strike) act.command()).target();
            health.put(
                    target,
                    Duel.healthAfter(
                            positions.getOrDefault(act.player(), ORIGIN),
                            positions.getOrDefault(target, ORIGIN),
                            health.getOrDefault(target, Duel.FULL_HEALTH)));
        }
    }

    public boolean agreesWith(PlainWorld other) {
        return positions.equals(other.positions) && health.equals(other.health);
    }
}
