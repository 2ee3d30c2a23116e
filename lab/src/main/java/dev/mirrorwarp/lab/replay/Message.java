package dev.mirrorwarp.lab.replay;

import dev.mirrorwarp.core.link.Roster;
import dev.mirrorwarp.core.room.shedding.Shedding;
import dev.mirrorwarp.core.room.timeline.Scheme;
import dev.mirrorwarp.lab.input.TraceRow;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a {@link Match} and a mirror's {@link MirrorAgent} tell each other, in memory or through a {@link Pipe}. */
sealed interface Message {
    /** From a mirror's process, first of all. */
    record Listening(int port) implements Message {}

    /**
     * To a mirror's process, once it is listening.
     *
     * @param ports where to send for each mirror
     * @param data its data directory, unless it keeps the world in memory
     */
    record Start(
            Roster roster,
            MeshSpec.Site site,
            List<Integer> ports,
            String secret,
            Scheme scheme,
            Shedding shedding,
            long deadlineMicros,
            Optional<String> data)
            implements Message {}

    /**
     * A mirror's status, sent every {@link MatchDriver#WATCH}.
     *
     * @param shift 0 while the mirror accepts no rows. Otherwise it identifies a period of service, and changes
     *     whenever the mirror may have lost rows
     */
    record Status(long shift, boolean inSync, long gameMicros) implements Message {
        static final Status CLOSED = new Status(0, false, 0);
    }

    /**
     * Rows for a mirror to submit. It drops them if its shift has changed, because they would use up the command
     * numbers of earlier rows that were lost.
     */
    record Play(long shift, List<TraceRow> rows) implements Message {}

    record Accepted(List<Integer> rows) implements Message {}

    /**
     * The rows that applied in a cut, in stamp order. They are reported when the cut settles, because it may become
     * final on a mirror that has no receipts for it.
     */
    record Settled(long cut, long hash, List<Integer> rows) implements Message {}

    record Final(long cut, long hash, List<TraceGame.Result> results) implements Message {}

    record PutOut() implements Message {}

    /** To a mirror, once every row is final in this cut or before. */
    record Finish(long cut) implements Message {}

    /** From a mirror, once that cut is final there. It keeps going, for its peers' sake. */
    record Done(MirrorMetrics figures, Map<String, Long> state) implements Message {}
}
