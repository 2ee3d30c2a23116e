package dev.mirrorwarp.core.recording;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.RowHasher;
import dev.mirrorwarp.core.event.Ruling;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.Inputs;
import dev.mirrorwarp.core.rules.RuleExecutor;
import dev.mirrorwarp.core.rules.RuleResult;
import dev.mirrorwarp.core.rules.Runaway;
import dev.mirrorwarp.core.rules.SequentialRoom;
import dev.mirrorwarp.core.rules.TimerRow;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.MalformedException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a recording again, event by event, with the rules of today.
 *
 * <p>Where a rule now does something else, it says so, and goes on from what the recording has. So the game's rows are those of the recorded match
 * at the end of every cut, whatever has been done to the rules since. Every method may throw {@link RecordingException}.
 */
public final class Playback {
    /** Hears of what a playback does, also while it seeks. */
    public interface Listener {
        default void touched(Key key) {}

        default void differs(Difference difference) {}
    }

    private final RecordingFile file;
    private final GameRules rules;
    private final Listener listener;
    private final RecordingMigrator migrator;
    private final OutcomeComparer comparer;
    private final RowHasher hasher = new RowHasher();
    private final SequentialRoom room = new SequentialRoom(this::wrote);

    /** The values before the current cut, of the rows that it has written. */
    private final Map<Key, Row> cutBefore = new LinkedHashMap<>();

    private RuleExecutor executor;
    private @Nullable SegmentReader cuts;
    private int segment;
    private @Nullable RecordedCut cut;
    private int eventIndex;
    private long hash;
    private boolean findsLines;

    /** All events before this have run, and no others. */
    private Stamp position = Stamp.FIRST;

    /** Starts at the beginning. */
    public Playback(RecordingFile file, GameRules rules, Listener listener) {
        this.file = file;
        this.rules = rules;
        this.listener = listener;
        migrator = RecordingException.reading(() -> new RecordingMigrator(file.header(), rules));
        comparer = new OutcomeComparer(rules, room, migrator.keepsDigests());
        executor = newExecutor();
        RecordingException.reading(() -> load(0));
    }

    /** A game's rules, for playbacks. These need no world's secret. */
    public static GameRules rulesOf(Game game) {
        return new GameRules(game, () -> {
            throw new IllegalStateException("a recording has no world's secret");
        });
    }

    /** The place before all events at a time. */
    public static Stamp startOf(long micros) {
        return new Stamp(micros, -1, 0);
    }

    /** The place just after an event. */
    public static Stamp after(Stamp event) {
        return new Stamp(event.micros(), event.mirror(), event.sequence(), event.branch() + 1);
    }

    /** The room as it is now. Only for reading. */
    public SequentialRoom room() {
        return room;
    }

    /** Whether the game's types are those of the recording, so that hashes are compared too. */
    public boolean comparesHashes() {
        return migrator.keepsHashes();
    }

    /** Goes to where all events before a place have run. */
    public void seek(Stamp place) {
        int wanted = file.segmentAt(place.micros());
        if (place.isBefore(position) || wanted > segment) {
            RecordingException.reading(() -> load(wanted));
        }
        while (next(place) != null) {}
    }

    /** Runs the next event and returns it, unless there is none before a place. */
    public @Nullable PlayedEvent next(Stamp limit) {
        return RecordingException.reading(() -> advance(limit));
    }

    /** Goes to an event and runs it, noting the line of each of its reads. */
    public Optional<PlayedEvent> inspect(Stamp event) {
        seek(event);
        findsLines = true;
        try {
            return Optional.ofNullable(next(after(event)));
        } finally {
            findsLines = false;
        }
    }

    private @Nullable PlayedEvent advance(Stamp limit) {
        while (cut == null || isOver(cut)) {
            if (!nextCut(limit)) {
                return null;
            }
        }
        RecordedCut current = requireNonNull(cut);
        RecordedEvent recorded =
                eventIndex < current.events().size() ? current.events().get(eventIndex) : null;
        Map.Entry<Stamp, Key> timer = timerBefore(recorded, current);
        Stamp stamp = timer != null ? timer.getKey() : requireNonNull(recorded).stamp();
        if (!stamp.isBefore(limit)) {
            return null;
        }
        position = after(stamp);
        PlayedEvent played =
                timer != null ? runTimer(stamp, timer.getValue(), recorded, current) : run(requireNonNull(recorded));
        if (isOver(current)) {
            checkHash(current, played);
        }
        return played;
    }

    private boolean isOver(RecordedCut current) {
        return eventIndex == current.events().size() && timerBefore(null, current) == null;
    }

    /** Returns false at the end, and at a keyframe that lies past the limit. */
    private boolean nextCut(Stamp limit) {
        RecordedCut next = requireNonNull(cuts).next();
        if (next != null) {
            cut = next;
            eventIndex = 0;
            comparer.begin(next);
            room.write(next.messages());
            return true;
        } else if (segment + 1 == file.segments().size() || file.segmentAt(limit.micros()) <= segment) {
            return false;
        }
        long expected = hash;
        if (!migrator.keepsHashes()) {
            // The inputs that wait here are in today's types, and a keyframe's would only be converted.
            cuts = new SegmentReader(file, ++segment, migrator);
        } else if (load(segment + 1) != expected) {
            throw new MalformedException("a keyframe does not follow from the cut before");
        }
        return true;
    }

    /** Returns the keyframe's hash. */
    private long load(int number) {
        cuts = new SegmentReader(file, number, migrator);
        Keyframe keyframe = cuts.keyframe();
        room.write(room.rows().stream().map(row -> new Row(row.key(), null)).toList());
        room.write(keyframe.rows());
        cutBefore.clear();
        segment = number;
        cut = null;
        position = startOf(Cuts.micros(keyframe.cut()));
        hash = keyframe.hash();
        return hash;
    }

    /** The timer that comes before an event of the recording, or is that event, or comes before the cut's end. */
    private Map.@Nullable Entry<Stamp, Key> timerBefore(@Nullable RecordedEvent recorded, RecordedCut current) {
        Map.Entry<Stamp, Key> timer = room.timers().firstEntry();
        if (timer == null || timer.getKey().cut() > current.number()) {
            return null;
        }
        Stamp due = timer.getKey();
        return recorded == null
                        || due.isBefore(
                                recorded.header() == null
                                        ? startOf(recorded.stamp().micros() + 1)
                                        : recorded.stamp())
                ? timer
                : null;
    }

    private PlayedEvent runTimer(Stamp due, Key row, @Nullable RecordedEvent next, RecordedCut current) {
        TimerRow timer = TimerRow.of(requireNonNull(room.read(row)));
        Run run = new Run(due, null, row, timer.type(), timer.payload());
        boolean appliesInput = Inputs.isTimer(row) && due.cut() == current.number();
        if (!appliesInput
                && (next == null || next.header() != null || next.stamp().micros() != due.micros())) {
            RuleResult dropped = new RuleResult(Outcome.VOIDED, null, List.of(new Row(row, null)), List.of(), false);
            return run.finish(dropped, "", new OutcomeComparer.Finding("it is due, and the recording lacks it", true));
        }
        RuleResult result = run.call(() -> executor.runTimer(due, file.header().room(), row, run.reads, rulingOn(due)));
        return appliesInput
                ? run.finish(result, OutcomeComparer.detailOf(result), null)
                : run.finishAs(requireNonNull(next), result);
    }

    /** For a command, or a timer that the rules of today did not set. */
    private PlayedEvent run(RecordedEvent recorded) {
        Header header = recorded.header();
        Bytes payload = recorded.type() < 0 ? null : recorded.payload();
        Run run = new Run(recorded.stamp(), header, null, recorded.type(), payload);
        Outcome barred = header == null ? null : room.admit(header);
        Ruling ruling = rulingOn(recorded.stamp());
        if (barred != null || recorded.outcome() == Outcome.VOIDED) {
            return run.finishAs(recorded, RuleResult.of(barred == null ? Outcome.VOIDED : barred));
        } else if (header != null && ruling != null && header.number() != Header.UNNUMBERED) {
            return run.finishAs(recorded, executor.fail(header, run.reads, ruling));
        } else if (header != null && payload != null) {
            return run.finishAs(
                    recorded,
                    run.call(() -> executor.run(new Event(header, recorded.type(), payload), run.reads, ruling)));
        }
        eventIndex++;
        String how = recorded.type() < 0
                ? "the game no longer has the command "
                        + file.header().commands().get(~recorded.type()).name()
                : "the recording has it, and no rule has set it";
        return run.finish(
                comparer.follow(recorded, RuleResult.of(recorded.outcome())),
                recorded.reason(),
                header != null && recorded.payload() == null ? null : new OutcomeComparer.Finding(how, true));
    }

    private @Nullable Ruling rulingOn(Stamp stamp) {
        return requireNonNull(cut).rulings().stream()
                .filter(ruling -> ruling.stamp().equals(stamp))
                .findAny()
                .orElse(null);
    }

    private void checkHash(RecordedCut ended, PlayedEvent last) {
        String name = file.header().room();
        for (Row old : cutBefore.values()) {
            hash += hasher.hash(name, old.key(), room.read(old.key())) - hasher.hash(name, old.key(), old.value());
        }
        cutBefore.clear();
        if (migrator.keepsHashes() && hash != ended.hash()) {
            listener.differs(new Difference(
                    last, "by its end the room's hash differs, although all that the game has written agrees", true));
        }
        // So that only a cut with a difference of its own is reported.
        hash = ended.hash();
    }

    private void wrote(Row row, @Nullable Value old) {
        cutBefore.putIfAbsent(row.key(), new Row(row.key(), old));
        listener.touched(row.key());
    }

    private RuleExecutor newExecutor() {
        return new RuleExecutor(rules, (name, number) -> requireNonNull(cut).seed());
    }

    /** One event on its way through. */
    private final class Run {
        final ReadLog reads = new ReadLog(room, findsLines);
        private final Stamp stamp;
        private final @Nullable Header header;
        private final @Nullable Key timerRow;
        private final int type;
        private final @Nullable Bytes payload;

        Run(Stamp stamp, @Nullable Header header, @Nullable Key timerRow, int type, @Nullable Bytes payload) {
            this.stamp = stamp;
            this.header = header;
            this.timerRow = timerRow;
            this.type = type;
            this.payload = payload;
        }

        RuleResult call(Supplier<RuleResult> rule) {
            try {
                return rule.get();
            } catch (Runaway runaway) {
                executor = newExecutor();
                List<Row> writes = timerRow == null ? List.of() : List.of(new Row(timerRow, null));
                return new RuleResult(
                        Outcome.FAILED, new IllegalStateException(runaway.description()), writes, List.of(), false);
            }
        }

        PlayedEvent finishAs(RecordedEvent recorded, RuleResult result) {
            eventIndex++;
            OutcomeComparer.Finding finding = comparer.compare(recorded, result);
            return finding != null && finding.isSure()
                    ? finish(comparer.follow(recorded, result), recorded.reason(), finding)
                    : finish(result, OutcomeComparer.detailOf(result), finding);
        }

        PlayedEvent finish(RuleResult result, String detail, OutcomeComparer.@Nullable Finding finding) {
            List<@Nullable Value> replaced = new ArrayList<>(result.writes().size());
            result.writes().forEach(row -> replaced.add(room.read(row.key())));
            room.write(result.writes());
            // A timer that stayed would be due for ever.
            if (timerRow != null && timerRow.equals(room.timers().get(stamp))) {
                room.write(List.of(new Row(timerRow, null)));
            }
            PlayedEvent played = new PlayedEvent(
                    stamp,
                    header,
                    timerRow,
                    type,
                    payload,
                    result.outcome(),
                    detail,
                    reads.reads(),
                    result.writes(),
                    replaced,
                    result.effects());
            if (finding != null) {
                listener.differs(new Difference(played, finding.how(), finding.isSure()));
            }
            return played;
        }
    }
}
