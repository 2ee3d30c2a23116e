package dev.mirrorwarp.bench.peers;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.bench.duel.CommandSequence;
import dev.mirrorwarp.bench.duel.DuelGame;
import java.util.HashMap;
import java.util.Map;

/** {@link DuelGame}'s state and rules in plain maps, with no history, hash or disk. One thread at a time may use it. */
public final class PlainWorld {
    private static final DuelGame.Position ORIGIN = new DuelGame.Position(0, 0);

    private final Map<PlayerId, DuelGame.Position> positions = new HashMap<>();
    private final Map<PlayerId, Integer> health = new HashMap<>();

    public void apply(CommandSequence.Act act) {
        if (act.command() instanceof DuelGame.Move move) {
            positions.put(act.player(), move.to());
        } else {
            PlayerId target = ((DuelGame.Strike) act.command()).target();
            health.put(
                    target,
                    DuelGame.healthAfter(
                            positions.getOrDefault(act.player(), ORIGIN),
                            positions.getOrDefault(target, ORIGIN),
                            health.getOrDefault(target, DuelGame.FULL_HEALTH)));
        }
    }

    public boolean agreesWith(PlainWorld other) {
        return positions.equals(other.positions) && health.equals(other.health);
    }
}
