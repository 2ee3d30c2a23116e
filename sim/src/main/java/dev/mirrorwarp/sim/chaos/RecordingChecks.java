package dev.mirrorwarp.sim.chaos;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.node.ServerCommand;
import dev.mirrorwarp.core.recording.Difference;
import dev.mirrorwarp.core.recording.Playback;
import dev.mirrorwarp.core.recording.PlayedEvent;
import dev.mirrorwarp.core.recording.RecordingException;
import dev.mirrorwarp.core.recording.RecordingFile;
import dev.mirrorwarp.core.recording.RecordingSettings;
import dev.mirrorwarp.core.room.timeline.RecordingScope;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.Recordings;
import dev.mirrorwarp.sim.MemoryRecordings;
import dev.mirrorwarp.sim.Simulation;
import dev.mirrorwarp.sim.audit.Violation;
import java.util.ArrayList;
import java.util.List;

/**
 * Has the mirrors record, each for itself or several together, and an operator switch that on and off. In the end every file must run
 * again to the same hashes, and hold exactly the final effects of its time. That includes the files that a crash has cut short.
 */
final class RecordingChecks {
    private final Choices choices;
    private final RecordingScope scope;
    private final long maxFileBytes;
    private final MemoryRecordings shared;
    private final List<MemoryRecordings> own = new ArrayList<>();
    private long orders;

    RecordingChecks(Choices choices) {
        this.choices = choices;
        scope = choices.of(RecordingScope.ALL, RecordingScope.CHOSEN, RecordingScope.CHOSEN);
        maxFileBytes = choices.of(1L << 10, 1L << 30);
        shared = new MemoryRecordings(maxFileBytes);
    }

    /** For each start of a mirror. Some record nothing, and so still send placeholders. */
    RecordingSettings settings() {
        if (choices.chance(0.25)) {
            return RecordingSettings.OFF;
        } else if (choices.chance(0.7)) {
            return shared.settings(scope);
        }
        own.add(new MemoryRecordings(maxFileBytes));
        return own.get(own.size() - 1).settings(scope);
    }

    void act(Simulation simulation, List<String> rooms) {
        if (choices.chance(0.1)) {
            ServerCommand order = new ServerCommand(
                    rooms.get(choices.below(rooms.size())),
                    "record " + ++orders,
                    new Recordings.SetRecorded(choices.chance(0.7)));
            simulation.mirror(choices.below(simulation.mirrors().size())).serve((core, now) -> core.submit(order, now));
        }
    }

    /** Returns how many files it has checked. */
    int check(Game game, List<EmittedEffect> history) {
        shared.finish();
        List<byte[]> files = new ArrayList<>(shared.files());
        own.forEach(recordings -> files.addAll(recordings.files()));
        GameRules rules = Playback.rulesOf(game);
        int checked = 0;
        for (byte[] bytes : files) {
            try {
                check(new RecordingFile(bytes), rules, history);
                checked++;
            } catch (RecordingException e) {
                if (!RecordingFile.NO_EVENT.equals(e.getMessage())) {
                    throw new Violation("a recording cannot be read: " + e.getMessage(), e);
                }
            }
        }
        return checked;
    }

    private static void check(RecordingFile file, GameRules rules, List<EmittedEffect> history) {
        String room = file.header().room();
        Playback playback = new Playback(file, rules, new Playback.Listener() {
            @Override
            public void differs(Difference difference) {
                throw new Violation("the recording of \"" + room + "\" differs at "
                        + difference.event().stamp() + ": " + difference.how());
            }
        });
        List<EmittedEffect> played = new ArrayList<>();
        for (PlayedEvent event = playback.next(Stamp.LAST); event != null; event = playback.next(Stamp.LAST)) {
            played.addAll(event.effects());
        }
        List<EmittedEffect> expected = history.stream()
                .filter(effect -> effect.room().equals(room)
                        && effect.id().micros() >= file.startMicros()
                        && effect.id().micros() < file.endMicros())
                .toList();
        if (!played.equals(expected)) {
            throw new Violation("the recording of \"" + room + "\" has " + played.size() + " effects, and its history "
                    + expected.size());
        }
    }
}
