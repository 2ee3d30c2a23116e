package dev.mirrorwarp.core.room;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Placeholder;
import dev.mirrorwarp.core.event.RoomLoader;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Ruling;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.core.room.shedding.Backlog;
import dev.mirrorwarp.core.room.shedding.Policy;
import dev.mirrorwarp.core.room.timeline.Observer;
import dev.mirrorwarp.core.room.timeline.RecordingScope;
import dev.mirrorwarp.core.room.timeline.RoomCut;
import dev.mirrorwarp.core.room.timeline.Scheme;
import dev.mirrorwarp.core.room.timeline.Timeline;
import dev.mirrorwarp.core.room.view.FeedCapture;
import dev.mirrorwarp.core.room.view.RoomView;
import dev.mirrorwarp.core.room.view.Viewer;
import dev.mirrorwarp.core.room.view.Views;
import dev.mirrorwarp.core.rules.Envelope;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.Inputs;
import dev.mirrorwarp.core.rules.KindRules;
import dev.mirrorwarp.core.rules.Quarantine;
import dev.mirrorwarp.core.rules.RoomHealth;
import dev.mirrorwarp.core.rules.RowSource;
import dev.mirrorwarp.core.rules.RuleExecutor;
import dev.mirrorwarp.core.rules.RuleId;
import dev.mirrorwarp.core.rules.Runaway;
import dev.mirrorwarp.core.rules.Steps;
import dev.mirrorwarp.core.rules.Throttle;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One room that is awake: its rows, versions, timers, hash and view. It shares nothing with other rooms, and has no clock,
 * link or disk. All that comes to it is in a {@link TurnInput}, and all that it does goes into a {@link TurnOutput}.
 *
 * <p>One thread has it at a time: a shard's during a {@link RoomTurn}, and the mirror's in between. The game's code runs
 * only in a turn.
 */
public final class Room implements Timeline.Host {
    /** While others' events wait too, the room's own commands get one step in so many. Each that goes first may have to run again. */
    private static final int STEPS_PER_COMMAND = 32;

    /** With work this old, the room makes no more events of its own until it has caught up. */
    private static final long BEHIND_MICROS = 500_000;

    /** The mirror says again before each turn whether its links have room. */
    private static final int TURN_COMMAND_BYTES = 64 << 10;

    /** How long an update waits for the room to catch up. */
    private static final long MAX_UPDATE_WAIT_MICROS = 50_000;

    private final String name;
    private final GameRules rules;
    private final KindRules kind;
    private final EventSource events;
    private final Counters counters = new Counters();
    private final Observer observer = new TimelineEvents();
    private final Timeline timeline;
    private final Backlog backlog;
    private final WorkSelector selector;
    private final CommandIntake intake;
    private final TimerLoad timerLoad = new TimerLoad();
    private final UpdatePacer pacer = new UpdatePacer();

    private volatile RuleExecutor executor;
    private RoomSettings settings;
    private @Nullable RoomLoader loader;
    private @Nullable RoomView view;
    private TurnOutput output = new TurnOutput();
    private long maxBytes;
    private long playersChangedMicros;

    /** When the mirror asked for the update that has yet to be made, if it has. */
    private long updateAskedMicros = Long.MAX_VALUE;

    /** The ruling that it has asked for. It runs no event until it has one. */
    private @Nullable Ruling request;

    /** Whether a ruling may have yet to take effect. Its own commands wait for that, since the next may be as bad. */
    private boolean applyingRuling;

    /** Makes a room that has yet to be loaded. {@code seed} is for its shedding policy. */
    public Room(String name, GameRules rules, RoomSettings settings, EventSource events, RoomLoader loader, long seed) {
        this.name = name;
        this.rules = rules;
        kind = rules.kindOf(name);
        this.settings = settings;
        this.events = events;
        this.loader = loader;
        executor = new RuleExecutor(rules);
        timeline = new Timeline(this);
        backlog = new Backlog(
                policy(seed), timeline, (stamp, absent) -> tell(listener -> listener.healed(stamp, absent)), counters);
        selector = new WorkSelector(timeline, backlog, this::speculates);
        intake = new CommandIntake(this, rules, timeline, events);
    }

    // Mail. None of it runs a rule that could be abandoned.

    /** Takes in another mirror's event, with the one before it that it supersedes. */
    public void receive(Event event, @Nullable Placeholder superseded) {
        backlog.add(event);
        if (superseded != null && scheme().usesPlaceholders()) {
            backlog.supersede(superseded);
        }
    }

    public void receive(Placeholder placeholder) {
        timeline.offer(placeholder);
    }

    /** Takes in a command of which this mirror is the home. */
    public void receive(PendingCommand command) {
        intake.add(command);
    }

    /** Takes in the messages that are due in a cut. */
    public void receive(long cut, List<Row> messages) {
        timeline.deliver(cut, messages);
    }

    /** Starts an epoch: unsettles the cuts after its first, and withdraws the events of the mirrors that have left. */
    public void beginEpoch(long startCut, List<Integer> leavers) {
        timeline.rewind(startCut);
        leavers.forEach(timeline::withdraw);
    }

    /** Applies a ruling of the epoch that has just begun. */
    public void rule(Ruling ruling) {
        // Mirrors notice slow timers at different stamps, and any one's ruling serves them all.
        boolean isNew = timeline.rule(ruling);
        if (request != null && (ruling.covers(request) || (isNew && !request.failsItsEvent()))) {
            request = null;
        }
        applyingRuling |= isNew;
    }

    public void reconfigure(RoomSettings settings, long seed) {
        this.settings = settings;
        backlog.use(policy(seed));
    }

    // For the mirror's thread, between turns.

    public String name() {
        return name;
    }

    public KindRules kind() {
        return kind;
    }

    public boolean isLoaded() {
        return loader == null;
    }

    /** For reading. */
    public Timeline timeline() {
        return timeline;
    }

    public RoomHealth health() {
        return RoomHealth.in(timeline.known());
    }

    /** When a command number, a seat or its health last changed, which is no earlier than that change's stamp. */
    public long playersChangedMicros() {
        return playersChangedMicros;
    }

    public @Nullable Ruling request() {
        return request;
    }

    /**
     * The first cut that cannot settle without more from this room. A ruling can only be made on an event in a cut that is not
     * settled, so a request holds its cut open, even if its event has gone since, as a cancelled timer does.
     */
    public long firstOpenCut() {
        return Math.min(timeline.firstOpenCut(), requestedCut());
    }

    /** Whether another turn would do something at once. */
    public boolean hasWork(TurnInput last) {
        return loader != null
                || (request == null
                        && (selector.oldestMicros(last) < Long.MAX_VALUE || (last.mayStamp() && intake.hasWaiting())));
    }

    /** The game time at which it next needs a turn. One that does not speculate gets its turns from arrivals and cuts. */
    public long dueMicros() {
        return request == null ? timeline.nextDueMicros(speculates()) : Long.MAX_VALUE;
    }

    /** How many of other mirrors' events wait to run. */
    public int backlogSize() {
        return backlog.size();
    }

    /** Starts to show the room to a player. */
    public Viewer watch(PlayerId player, Views views) {
        return view(views).watch(player);
    }

    public void unwatch(Viewer viewer) {
        // A view that was dropped may still be in the hands of a runaway.
        if (view != null && view.has(viewer)) {
            view.unwatch(viewer);
            view = view.isWatched() ? view : null;
        }
    }

    /** Starts to capture the room for spectators. */
    public FeedCapture capture(Views views) {
        return view(views).capture();
    }

    public void stopCapture(FeedCapture capture) {
        if (view != null && view.has(capture)) {
            view.stopCapture();
            view = view.isWatched() ? view : null;
        }
    }

    /** Null while nobody on this mirror watches it, and once its view's code has been abandoned. */
    public @Nullable RoomView existingView() {
        return view;
    }

    // For its timeline.

    @Override
    public String room() {
        return name;
    }

    @Override
    public RuleExecutor executor() {
        return executor;
    }

    @Override
    public Scheme scheme() {
        return settings.scheme();
    }

    @Override
    public long gameMicros() {
        return events.gameMicros();
    }

    @Override
    public long deadlineMicros() {
        return settings.deadlineMicros();
    }

    @Override
    public RecordingScope recordingScope() {
        return settings.recordingScope();
    }

    @Override
    public Observer observer() {
        return observer;
    }

    @Override
    public Counters counters() {
        return counters;
    }

    // A turn.

    WorkSelector.Work step(RoomTurn turn, int number) {
        TurnInput input = turn.input();
        if (number == 0) {
            beginTurn(turn);
        }
        if (loader != null) {
            loadPage(loader);
            return loader == null ? WorkSelector.Work.NONE : WorkSelector.Work.OTHER;
        }
        if (request != null) {
            return WorkSelector.Work.NONE;
        }

        boolean hasCommand = input.mayStamp() && intake.hasWaiting() && output.commandBytes < TURN_COMMAND_BYTES;
        WorkSelector.Work work = hasCommand && !applyingRuling && isCommandsTurn(input, number)
                ? WorkSelector.Work.NONE
                : selector.work(input, gameMicros());
        applyingRuling &= work != WorkSelector.Work.NONE;
        if (work == WorkSelector.Work.NONE && hasCommand) {
            intake.takeNext();
            return WorkSelector.Work.OTHER;
        }
        return work;
    }

    void endTurn(RoomTurn turn) {
        if (loader != null) {
            return;
        }
        TurnInput input = turn.input();
        reviewSize(input);
        long completeMicros = selector.completeMicros(input);
        timeline.completeBefore(completeMicros);
        long lastCut = Math.min(Cuts.reachedAt(completeMicros), requestedCut() - 1);
        while (timeline.firstOpenCut() <= lastCut) {
            RoomCut cut = timeline.settleNext();
            if (cut == null) {
                break;
            }
            output.cuts.add(cut);
        }
        reviewTimers(turn);
        refreshView(takeDueUpdate(input));
    }

    /** Mends the room after its thread has been left in game code. */
    void abandoned(Runaway runaway) {
        boolean wasRule = timeline.abandoned(runaway);
        if (!wasRule) {
            // A check or a view runs on this mirror alone, so an ordinary event can stop the room.
            ranAway(runaway, false);
            view = null;
        }
        intake.abandoned();
        if (!wasRule) {
            intake.force(new Quarantine.Impose(runaway.description()));
        }
    }

    RoomSettings settings() {
        return settings;
    }

    TurnOutput output() {
        return output;
    }

    /** Whether its commands must not make it larger. */
    boolean isFull() {
        return timeline.memoryBytes() > maxBytes || health().fullAt().isPresent();
    }

    void failed(String what, Exception cause) {
        tell(listener -> listener.failed(what + " in room \"" + name + "\"", cause));
    }

    void ranAway(Runaway runaway, boolean isRule) {
        executor = new RuleExecutor(rules);
        counters.add(Counter.RUNAWAYS);
        tell(listener -> listener.ranAway(name, runaway, isRule));
    }

    private void beginTurn(RoomTurn turn) {
        output = turn.output();
        maxBytes = turn.input().maxBytes();
        turn.input().mail().forEach(mail -> mail.accept(this));
        long finalCut = turn.input().finalCut();
        for (RoomCut cut = timeline.finalizeNext(finalCut); cut != null; cut = timeline.finalizeNext(finalCut)) {
            if (view != null) {
                view.touchFinal(cut.changes());
            }
        }
    }

    /** Steps that run ahead of other mirrors' inputs have to run again, which is worth it only if somebody here sees them. */
    private boolean speculates() {
        return kind.steps() == null || view != null;
    }

    /** A crowd's update takes the mirror far longer than a turn does. With one after each turn, the room would get to few of its events. */
    private boolean takeDueUpdate(TurnInput input) {
        long now = gameMicros();
        updateAskedMicros = Math.min(updateAskedMicros, input.refreshView() ? now : Long.MAX_VALUE);
        boolean isDue = updateAskedMicros <= (hasWork(input) ? now - MAX_UPDATE_WAIT_MICROS : now);
        updateAskedMicros = isDue ? Long.MAX_VALUE : updateAskedMicros;
        return isDue;
    }

    private void refreshView(boolean requested) {
        Steps steps = kind.steps();
        OptionalLong micros = steps != null
                ? pacer.next(requested, steps.ticks(), timeline.lastStepMicros(), settings.updateMicros(), gameMicros())
                : requested ? OptionalLong.of(gameMicros()) : OptionalLong.empty();
        if (view != null && micros.isPresent()) {
            view.refresh(micros.getAsLong());
        }
        output.refreshedView = micros.isPresent();
    }

    private RoomView view(Views views) {
        if (view == null) {
            view = new RoomView(views, new ViewHost());
        }
        return view;
    }

    private long requestedCut() {
        return request == null ? Long.MAX_VALUE : request.stamp().cut();
    }

    private void loadPage(RoomLoader rows) {
        List<Row> page = rows.nextPage();
        page.forEach(timeline::load);
        page.stream().filter(row -> Envelope.isOutgoing(row.key())).forEach(output.storedMessages::add);
        if (page.isEmpty()) {
            rows.verify(timeline.summary());
            loader = null;
            output.seatsChanged = true;
        }
    }

    /** Under the papers' schemes and policies a home's own commands always go first. */
    private boolean isCommandsTurn(TurnInput input, int step) {
        return !scheme().isMinimal()
                || !backlog.takesOldestFirst()
                || (step % STEPS_PER_COMMAND == 0
                        && selector.oldestMicros(input) > input.timerMicros() - BEHIND_MICROS);
    }

    /** Timers have no home that could cap them, so a room's being full is made part of its state. */
    private void reviewSize(TurnInput input) {
        long bytes = timeline.memoryBytes();
        Optional<String> fullAt = health().fullAt();
        // Mirrors may have different limits, so the mark is for its maker to remove, while that one is there.
        boolean changes = fullAt.isEmpty()
                ? bytes > maxBytes
                : !input.peers().contains(fullAt.get()) && bytes < maxBytes / 10 * 9;
        if (changes && request == null && input.mayStamp()) {
            intake.force(new Quarantine.SetFull(fullAt.isEmpty() ? Optional.of(settings.mirror()) : Optional.empty()));
        }
    }

    private void reviewTimers(RoomTurn turn) {
        if (request != null) {
            return;
        }
        Stamp next = timeline.nextTimer();
        if (turn.input().minDelayMicros() > 0
                && turn.timerRuns() > 0
                && turn.input().mayStamp()) {
            slowTimers(turn.input().minDelayMicros(), next);
        }
        // A turn runs only what was due at its start, but a timer that came due while others ran is late as well.
        long dueMicros = selector.timerMicros(turn.input()) + (speculates() ? turn.timerMicros() : 0);
        if (next == null
                || next.micros() > dueMicros
                || timeline.healthBefore(next).isQuarantined()) {
            timerLoad.keptUp();
            return;
        }
        Ruling needed = timerLoad.fellBehind(turn, name, timeline, Math.max(gameMicros(), dueMicros));
        // A mirror that is behind may have it already, and would wait in vain for a second.
        request = needed == null || timeline.has(needed) ? null : needed;
        counters.add(Counter.SLOWDOWNS, request == null ? 0 : 1);
    }

    /** Does as an overloaded mirror asks, if that would put off its next timer. */
    private void slowTimers(long delayMicros, @Nullable Stamp next) {
        long now = gameMicros();
        if (next != null
                && next.micros() < now + delayMicros
                && !timeline.isMessage(next)
                && Throttle.isDue(timeline.known(), delayMicros, now)) {
            intake.force(new Throttle.Begin(delayMicros));
            counters.add(Counter.SLOWDOWNS);
            tell(listener -> listener.slowed(name, delayMicros));
        }
    }

    private Policy policy(long seed) {
        return settings.shedding().start(settings.deadlineMicros(), new Random(seed));
    }

    private void tell(Consumer<RoomListener> news) {
        output.news.add(news);
    }

    private final class TimelineEvents implements Observer {
        @Override
        public void ran(Stamp stamp, long delayMicros, boolean readState) {
            tell(listener -> listener.ran(stamp, delayMicros, readState));
        }

        @Override
        public void profiled(RuleId rule, boolean first, boolean failed) {
            output.profile.ran(rule, first, failed);
        }

        @Override
        public void invalidatedBy(Key row) {
            output.profile.invalidatedBy(row);
        }

        @Override
        public void touched(Key key) {
            output.hasNews = output.hasNews || !(key.table() == Key.TIMERS || Inputs.isBookkeeping(key, rules));
            output.seatsChanged |=
                    key.table() == Key.SEATS || key.table() == Key.OCCUPANCY || key.table() == Key.HEALTH;
            if (key.table() == Key.COMMAND_NUMBERS || key.table() == Key.SEATS || key.table() == Key.HEALTH) {
                playersChangedMicros = gameMicros();
            }
            if (view != null) {
                view.touch(key);
            }
        }

        @Override
        public void revised(Key key, Stamp stamp) {
            if (view != null) {
                view.revise(key, stamp.micros());
            }
        }

        @Override
        public void tentative(EmittedEffect effect) {
            tell(listener -> listener.tentative(effect));
        }

        @Override
        public void retracted(EmittedEffect effect) {
            tell(listener -> listener.retracted(effect));
        }

        @Override
        public void needsPayload(Stamp stamp) {
            output.missingPayloads.add(stamp);
        }

        @Override
        public void ranAway(Stamp stamp, Runaway runaway) {
            Room.this.ranAway(runaway, true);
            Ruling.Action action = runaway.wasAbandoned() ? Ruling.Action.QUARANTINE : Ruling.Action.FAIL;
            request = new Ruling(name, stamp, action, 0, runaway.description());
        }
    }

    private final class ViewHost implements RoomView.Host {
        @Override
        public RowSource rows(boolean finalOnly) {
            // Showing a skipped move would run it, and an overloaded mirror with players would skip nothing.
            return finalOnly ? timeline.finalState() : timeline.known();
        }

        @Override
        public RowSource rowsAt(long micros) {
            return timeline.knownAt(micros);
        }

        @Override
        public <T extends @Nullable Object> @Nullable T callGame(
                String code, @Nullable PlayerId player, Supplier<T> function) {
            try {
                return executor.guard().call(code, player, function);
            } catch (Exception e) {
                failed(code, e);
            } catch (Runaway runaway) {
                ranAway(runaway, false);
            }
            return null;
        }
    }
}
