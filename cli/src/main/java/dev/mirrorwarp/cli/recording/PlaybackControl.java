package dev.mirrorwarp.cli.recording;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.recording.Playback;
import dev.mirrorwarp.core.recording.PlaybackHome;
import dev.mirrorwarp.core.recording.PlayedEvent;
import dev.mirrorwarp.core.recording.RecordingFile;
import dev.mirrorwarp.core.rules.SequentialRoom;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Plays a recording against the clock, and shows it to a game's page. One thread uses it. */
final class PlaybackControl implements Playback.Listener {
    static final int MAX_PERCENT = 800;

    private static final int MAX_RECENT = 100;

    /** After a hold-up, it goes on from where it was. */
    private static final long LONGEST_FRAME_MICROS = 1_000_000;

    private final RecordedGame game;
    private final Playback playback;
    private final LongSupplier clockNanos;
    private final List<EmittedEffect> effects = new ArrayList<>();

    /** The latest last: all events, and those that are more than a step or an input. */
    private final Deque<PlayedEvent> recent = new ArrayDeque<>();

    private final Deque<PlayedEvent> notable = new ArrayDeque<>();
    private @Nullable PlaybackHome home;
    private PlayerId player;

    /** All events before this have run. */
    private Stamp place;

    private int percent = 100;
    private boolean isPlaying;
    private long readNanos;

    PlaybackControl(RecordedGame game, PlayerId player, LongSupplier clockNanos) {
        this.game = game;
        this.player = player;
        this.clockNanos = clockNanos;
        playback = new Playback(game.file(), game.rules(), this);
        place = Playback.startOf(game.file().startMicros());
        showAs(player);
    }

    @Override
    public void touched(Key key) {
        if (home != null) {
            home.touch(key);
        }
    }

    PlaybackHome home() {
        return requireNonNull(home);
    }

    SequentialRoom room() {
        return playback.room();
    }

    Stamp place() {
        return place;
    }

    PlayerId player() {
        return player;
    }

    int percent() {
        return percent;
    }

    boolean isPlaying() {
        return isPlaying;
    }

    Collection<PlayedEvent> recent(boolean all) {
        return all ? recent : notable;
    }

    /** The page must connect again, since a client is one player's. */
    void showAs(PlayerId next) {
        player = next;
        home = new PlaybackHome(game.rules(), game.room(), playback.room(), next);
    }

    /** At the end, playing starts over. */
    void setPlaying(boolean playing) {
        if (playing && place.micros() >= game.file().endMicros()) {
            seek(Playback.startOf(game.file().startMicros()));
        }
        isPlaying = playing;
        readNanos = clockNanos.getAsLong();
    }

    void setPercent(int next) {
        if (next < 1 || next > MAX_PERCENT) {
            throw new IllegalArgumentException("the speed is from 1 to " + MAX_PERCENT + " percent");
        }
        percent = next;
    }

    void seek(Stamp wanted) {
        RecordingFile file = game.file();
        Stamp target = wanted.micros() < file.startMicros()
                ? Playback.startOf(file.startMicros())
                : wanted.micros() >= file.endMicros() ? Playback.startOf(file.endMicros()) : wanted;
        recent.clear();
        notable.clear();
        playback.seek(Playback.startOf(file.keyframeMicros(target.micros() - 1)));
        runTo(target);
        effects.clear();
        readNanos = clockNanos.getAsLong();
    }

    /** Runs on until an event has changed one of the game's tables. An input alone does not count. */
    void stepForward() {
        isPlaying = false;
        for (PlayedEvent event = next(Stamp.LAST); event != null; event = next(Stamp.LAST)) {
            if (isStop(event)) {
                place = Playback.after(event.stamp());
                return;
            }
        }
        place = Playback.startOf(game.file().endMicros());
    }

    /** Goes to the last place at which {@link #stepForward} would have stopped. */
    void stepBack() {
        isPlaying = false;
        RecordingFile file = game.file();
        Stamp found = null;
        for (Stamp end = place; found == null && end.micros() > file.startMicros(); ) {
            Stamp start = Playback.startOf(file.keyframeMicros(end.micros() - 1));
            playback.seek(start);
            for (PlayedEvent event = playback.next(end); event != null; event = playback.next(end)) {
                found = isStop(event) && Playback.after(event.stamp()).isBefore(place)
                        ? Playback.after(event.stamp())
                        : found;
            }
            end = start;
        }
        seek(found == null ? Stamp.FIRST : found);
    }

    /** Runs what has come due, and sends the page an update. */
    void frame() {
        long nowNanos = clockNanos.getAsLong();
        if (isPlaying) {
            long passedMicros = Math.min(LONGEST_FRAME_MICROS, (nowNanos - readNanos) / 1_000 * percent / 100);
            long micros = Math.min(game.file().endMicros(), place.micros() + passedMicros);
            if (micros > place.micros()) {
                runTo(Playback.startOf(micros));
            }
            isPlaying = micros < game.file().endMicros();
        }
        readNanos = nowNanos;
        home().update(new ServerMessage.Playhead(place.micros(), isPlaying ? percent : 0), effects);
        effects.clear();
    }

    private void runTo(Stamp target) {
        while (next(target) != null) {}
        place = target;
    }

    private @Nullable PlayedEvent next(Stamp limit) {
        PlayedEvent event = playback.next(limit);
        if (event != null) {
            effects.addAll(event.effects());
            keep(event, recent);
            boolean isRoutine = event.isStep() || event.appliesInput() || event.isInput(game.rules());
            if (!isRoutine || !event.effects().isEmpty() || !event.detail().isEmpty()) {
                keep(event, notable);
            }
        }
        return event;
    }

    private boolean isStop(PlayedEvent event) {
        return !event.appliesInput()
                && IntStream.range(0, event.writes().size())
                        .anyMatch(i -> event.changes(i)
                                && game.rules()
                                        .isGameTable(event.writes().get(i).key().table()));
    }

    private static void keep(PlayedEvent event, Deque<PlayedEvent> events) {
        events.add(event);
        if (events.size() > MAX_RECENT) {
            events.remove();
        }
    }
}
