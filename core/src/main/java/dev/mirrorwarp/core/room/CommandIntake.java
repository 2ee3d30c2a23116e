package dev.mirrorwarp.core.room;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Guard;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Verdict;
import dev.mirrorwarp.core.room.timeline.Timeline;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.RoomLifecycle;
import dev.mirrorwarp.core.rules.RowSource;
import dev.mirrorwarp.core.rules.RuleGuard;
import dev.mirrorwarp.core.rules.RuleResult;
import dev.mirrorwarp.core.rules.Runaway;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import dev.mirrorwarp.wire.MalformedException;
import dev.mirrorwarp.wire.protocol.ClientMessage;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Turns the commands that a home has for one room into events: checks each, stamps it, and runs it at once. */
final class CommandIntake {
    /** What a check has made of a command. */
    private record Checked(Bytes payload, @Nullable Guard guard) {}

    private final Room room;
    private final GameRules rules;
    private final Timeline timeline;
    private final EventSource events;
    private final CommandPace pace = new CommandPace();
    private final Deque<PendingCommand> waiting = new ArrayDeque<>(4);

    /** The one that is being checked or run, in case that never ends. */
    private @Nullable PendingCommand current;

    CommandIntake(Room room, GameRules rules, Timeline timeline, EventSource events) {
        this.room = room;
        this.rules = rules;
        this.timeline = timeline;
        this.events = events;
    }

    void add(PendingCommand command) {
        waiting.add(command);
    }

    boolean hasWaiting() {
        return !waiting.isEmpty();
    }

    void takeNext() {
        PendingCommand command = waiting.remove();
        current = command;
        Checked checked =
                command.kind == PendingCommand.Kind.FORCED ? new Checked(command.payload, null) : check(command);
        if (checked == null) {
            refuse(command);
        } else {
            command.verdict = Verdict.ACCEPTED;
            run(command, checked);
            finish(command);
        }
    }

    /** Stamps one of the engine's commands that the room itself has found a need for. */
    void force(Record command) {
        PendingCommand forced = PendingCommand.forced(
                rules, Origin.unseated(new PlayerId(room.settings().mirror())), command);
        run(forced, new Checked(forced.payload, null));
    }

    /** Ends the command whose check or rule never returned, if there is one. */
    void abandoned() {
        PendingCommand command = current;
        if (command != null && command.stamp == null) {
            command.verdict = Verdict.DENIED;
            refuse(command);
        } else if (command != null) {
            finish(command);
        }
    }

    /** Returns null, and notes why, if the command is refused. */
    private @Nullable Checked check(PendingCommand command) {
        command.verdict = Verdict.DENIED;
        if (command.number != Header.UNNUMBERED && room.health().isQuarantined()) {
            return null;
        }
        String name = rules.checkNameOf(command.type);
        RuleGuard guard = room.executor().guard();
        try {
            return timeline.readPresent(present -> inspect(command, name, guard, present));
        } catch (Exception e) {
            room.failed(name, e);
        } catch (Runaway runaway) {
            room.ranAway(runaway, false);
        }
        return null;
    }

    private @Nullable Checked inspect(PendingCommand command, String name, RuleGuard guard, RowSource present) {
        PlayerId player = command.origin.player();
        Codec<Record> codec = rules.commands().codec(command.type);
        Record sent;
        try {
            // Decoded, so that the check sees what the rule will see on every mirror.
            sent = guard.call(name, player, () -> decode(command, codec));
        } catch (MalformedException e) {
            command.verdict = command.origin.seated() ? Verdict.MALFORMED : Verdict.DENIED;
            command.detail = String.valueOf(e.getMessage());
            return null;
        }

        CheckContext home = room.kind().isInspected(command.type) ? contextFor(command, present) : null;
        Record allowed =
                home == null ? sent : guard.call(name, player, () -> room.kind().inspect(command.type, sent, home));
        if (allowed == null) {
            return null;
        }
        @SuppressWarnings("ReferenceEquality")
        boolean amended = allowed != sent;
        Bytes payload = amended ? codec.encode(allowed) : command.payload;
        room.executor().remember(command.payload, sent);
        Key guarded = room.kind().isGuarded(command.type)
                ? guard.call(name, player, () -> room.kind().guardedKey(allowed, player))
                : null;
        if (payload.length() + (guarded == null ? 0 : guarded.bytes().length()) > ClientMessage.MAX_COMMAND_BYTES) {
            command.verdict = Verdict.TOO_LARGE;
            return null;
        }
        if (home != null) {
            pace.accept(new CommandPace.Kind(player, command.type), home.mark());
        }
        return new Checked(payload, guarded == null ? null : Guard.seeing(guarded, present.read(guarded)));
    }

    private Record decode(PendingCommand command, Codec<Record> codec) {
        Record decoded = command.origin.seated() ? codec.decodeFinite(command.payload) : codec.decode(command.payload);
        room.kind().requireWellFormed(decoded, room.health().isQuarantined());
        return decoded;
    }

    private CheckContext contextFor(PendingCommand command, RowSource present) {
        long now = events.gameMicros();
        Origin origin = command.origin;
        CommandPace.Mark last =
                pace.last(new CommandPace.Kind(origin.player(), command.type), origin.sinceMicros(), now);
        return new CheckContext(
                rules, present, origin.seated() ? room.existingView() : null, origin.player(), last, now);
    }

    private void refuse(PendingCommand command) {
        if (command.kind == PendingCommand.Kind.RESENT) {
            // Whichever copy is first in the one history decides.
            PendingCommand pass = PendingCommand.of(
                    rules, command.origin, command.number, new RoomLifecycle.Pass(), PendingCommand.Kind.FORCED);
            run(pass, new Checked(pass.payload, null));
        }
        finish(command);
    }

    private void finish(PendingCommand command) {
        current = null;
        room.output().commands.add(command);
        room.output().hasNews |= command.verdict != Verdict.ACCEPTED;
        room.output().commandBytes += command.payloadBytes();
    }

    private void run(PendingCommand command, Checked checked) {
        Origin origin = command.origin;
        boolean capped = command.capped || room.isFull();
        EventSource.OwnEvent stamped = events.stamp(stamp -> new Event(
                new Header(stamp, room.name(), origin.player(), command.number, origin.seated(), capped, checked.guard),
                command.type,
                checked.payload));
        command.stamp = stamped.event.stamp();
        RuleResult result = timeline.run(requireNonNull(timeline.offer(stamped.event)));
        command.result = result;
        // A recorded room needs every payload, so a placeholder would only make the peers ask for it.
        if (result != null && result.overwrite() && !timeline.isRecorded(command.stamp.cut())) {
            stamped.overwritten = result.addresses();
        }
    }
}
