package dev.mirrorwarp.story.check;

import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.story.check.MemoryWorld.Saved;
import dev.mirrorwarp.story.stage.Agents;
import dev.mirrorwarp.story.stage.Stage;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Tells a new situation from a reshuffle of old ones, as width-based planners do. Five people in twelve places have 250,000
 * arrangements, and hardly any matter. So among the states that agree in all but people's places and the time, one is novel only if
 * it is the first to have some person in some place, some player with some person there, or the next beat so near.
 */
final class Novelty {
    private enum Kind {
        BEATS,
        PLACE,
        COMPANY
    }

    private record Feature(long plot, Kind kind, Object value) {}

    private final OfflinePlay play;
    private final Set<Feature> seen = new HashSet<>();

    Novelty(OfflinePlay play) {
        this.play = play;
    }

    /** A hash of all but people's places and the time. */
    static long plotOf(Saved state, RowCodes rows) {
        long plot = 0;
        for (int code : state.codes()) {
            plot += isIn(Stage.PEOPLE, code, rows) || isIn(Agents.STOPS, code, rows) ? 0 : rows.hashOf(code);
        }
        return plot;
    }

    /** Notes a state, and returns whether it was novel. */
    boolean add(Saved state) {
        long plot = plotOf(state, play.rows);
        boolean isNovel = seen.add(new Feature(plot, Kind.BEATS, state.timers().hash(timer -> !timer.repeats())));
        for (int code : state.codes()) {
            isNovel |= isIn(Stage.PEOPLE, code, play.rows) && seen.add(new Feature(plot, Kind.PLACE, code));
        }
        for (String role : play.played(state)) {
            for (String other : play.view(state).around(role)) {
                isNovel |= seen.add(new Feature(
                        plot,
                        Kind.COMPANY,
                        List.of(role, other, play.view(state).placeOf(role))));
            }
        }
        return isNovel;
    }

    private static boolean isIn(Table<?, ?> table, int code, RowCodes rows) {
        return code != RowCodes.ABSENT && rows.row(code).slot().table.equals(table);
    }
}
