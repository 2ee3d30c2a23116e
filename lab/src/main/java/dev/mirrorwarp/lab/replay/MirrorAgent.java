package dev.mirrorwarp.lab.replay;

import dev.mirrorwarp.core.event.Verdict;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.lab.input.TraceRow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Runs inside a mirror on behalf of a match: it submits the rows and reports the status. There is one for each start of
 * the mirror, and only the mirror's thread uses it.
 */
final class MirrorAgent {
    final Recorder recorder;

    private final Consumer<Message> match;
    private final Queue<TraceRow> rows = new ArrayDeque<>();
    private long rowsShift;
    private long closures;
    private long finishCut = Long.MAX_VALUE;

    MirrorAgent(int self, MeshSpec.Site site, Consumer<Message> match) {
        this.match = match;
        recorder = new Recorder(self, site, match);
    }

    void take(Message message) {
        dropStaleRows();
        if (message instanceof Message.Play play && play.shift() == shift()) {
            rows.addAll(play.rows());
        } else if (message instanceof Message.Finish finish) {
            finishCut = finish.cut();
        }
    }

    /** Submits rows while there is time. Returns false if one was refused for load; later rows then wait behind it. */
    boolean submit(Function<Command, Verdict> mirror, BooleanSupplier hasTime) {
        dropStaleRows();
        List<Integer> accepted = new ArrayList<>();
        Verdict verdict = Verdict.ACCEPTED;
        while (verdict == Verdict.ACCEPTED && hasRows() && (accepted.isEmpty() || hasTime.getAsBoolean())) {
            verdict = mirror.apply(TraceGame.commandOf(rows.element()));
            if (verdict == Verdict.ACCEPTED) {
                accepted.add(rows.remove().number());
            } else if (verdict == Verdict.STARTING) {
                closures++;
                dropStaleRows();
            } else if (verdict != Verdict.OVERLOADED) {
                throw new ReplayException("row " + rows.element().number() + " was refused: " + verdict);
            }
        }
        if (!accepted.isEmpty()) {
            match.accept(new Message.Accepted(accepted));
        }
        return verdict != Verdict.OVERLOADED;
    }

    boolean hasRows() {
        return !rows.isEmpty();
    }

    /** Call every {@link MatchDriver#WATCH}. */
    void watch(Mirror mirror) {
        recorder.observe(mirror);
        match.accept(
                mirror.isServing()
                        ? new Message.Status(shift(), mirror.isInSync(), mirror.gameMicros())
                        : Message.Status.CLOSED);
        if (mirror.isServing() && mirror.lastFinal().number() >= finishCut) {
            finishCut = Long.MAX_VALUE;
            match.accept(new Message.Done(
                    recorder.figures(mirror), mirror.read(TraceGame.ROOM, state -> state.scan(TraceGame.VALUES))));
        }
    }

    private long shift() {
        return recorder.lives() + closures;
    }

    private void dropStaleRows() {
        if (rowsShift != shift()) {
            rowsShift = shift();
            rows.clear();
        }
    }
}
