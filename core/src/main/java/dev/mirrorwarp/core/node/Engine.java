package dev.mirrorwarp.core.node;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.cluster.CutLog;
import dev.mirrorwarp.core.cluster.FinalityTracker;
import dev.mirrorwarp.core.cluster.Holdup;
import dev.mirrorwarp.core.cluster.Pace;
import dev.mirrorwarp.core.cluster.config.Epoch;
import dev.mirrorwarp.core.cluster.config.EpochMember;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Ruling;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Verdict;
import dev.mirrorwarp.core.link.Streams;
import dev.mirrorwarp.core.link.clock.Stamper;
import dev.mirrorwarp.core.node.membership.Incarnation;
import dev.mirrorwarp.core.node.scheduling.Admission;
import dev.mirrorwarp.core.node.scheduling.AwakeRooms;
import dev.mirrorwarp.core.node.scheduling.CutBarrier;
import dev.mirrorwarp.core.node.scheduling.MemoryBudget;
import dev.mirrorwarp.core.node.scheduling.MessageRouter;
import dev.mirrorwarp.core.node.scheduling.OwnEvents;
import dev.mirrorwarp.core.node.scheduling.RoomHandle;
import dev.mirrorwarp.core.node.scheduling.RoomScheduler;
import dev.mirrorwarp.core.node.scheduling.SelfCheck;
import dev.mirrorwarp.core.node.session.SessionContext;
import dev.mirrorwarp.core.node.session.SessionManager;
import dev.mirrorwarp.core.recording.FinalHistory;
import dev.mirrorwarp.core.recording.RecordingSettings;
import dev.mirrorwarp.core.room.PendingCommand;
import dev.mirrorwarp.core.room.Room;
import dev.mirrorwarp.core.room.RoomListener;
import dev.mirrorwarp.core.room.RoomSettings;
import dev.mirrorwarp.core.room.RoomTurn;
import dev.mirrorwarp.core.room.TurnOutput;
import dev.mirrorwarp.core.room.timeline.RecordingScope;
import dev.mirrorwarp.core.room.timeline.RoomCut;
import dev.mirrorwarp.core.rules.RoomLifecycle;
import dev.mirrorwarp.wire.protocol.Farewell;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One incarnation of a mirror: its rooms, and all that feeds them and drains them. */
final class Engine implements Incarnation, RoomScheduler.Host {
    /** A report has to stay small. The rooms beyond these get their rulings in the next round. */
    private static final int MAX_REQUESTS = 64;

    private static final int MAX_LONG_LOADS = 16;

    final Stamper stamper;
    final AwakeRooms rooms;
    final SessionManager sessions;

    private final NodeContext node;
    private final Consumer<Cut> onFinal;
    private final Consumer<String> onDivergence;
    private final CutLog cuts = new CutLog();
    private final OwnEvents ownEvents;
    private final RoomScheduler scheduler;
    private final CutBarrier barrier;
    private final MessageRouter router;
    private final ArrivalBuffer arrivals;
    private final Streams streams;
    private final Admission admission;
    private final MemoryBudget budget;
    private final SelfCheck selfCheck;
    private final RoomListener roomListener;

    private @Nullable Epoch epoch;
    private @Nullable FinalityTracker finality;
    private Set<String> peers = Set.of();
    private boolean frozen;
    private boolean open;
    private boolean sweepDue;

    /** The world that it was given reaches to here. It shows players nothing until that much is final. */
    private long firstCut;

    Engine(NodeContext node, long incarnation, Consumer<Cut> onFinal, Consumer<String> onDivergence) {
        this.node = node;
        this.onFinal = onFinal;
        this.onDivergence = onDivergence;
        Settings settings = node.settings().get();
        stamper = new Stamper(node.clock());
        ownEvents = new OwnEvents(stamper);
        scheduler = new RoomScheduler(node.rules(), node.shards(), settings.rooms(), stamper, this);
        rooms = new AwakeRooms(this::newRoom, scheduler, node.store(), stamper, settings.rooms(), node.counters());
        barrier = new CutBarrier(rooms, scheduler);
        router = new MessageRouter(node.rules(), rooms, scheduler);
        arrivals = new ArrivalBuffer(
                stamper,
                rooms,
                scheduler,
                (mirror, progress) -> requireNonNull(finality).hear(mirror, progress),
                node.counters());
        streams = new Streams(
                node.links(), () -> node.settings().get().scheme().usesPlaceholders(), arrivals, node.counters());
        admission = new Admission(this::finalCut, rooms, scheduler, streams, node.counters());
        selfCheck = new SelfCheck(node.roster().name(), rooms, scheduler, admission, streams);
        budget = new MemoryBudget(
                rooms, scheduler, node.rules(), settings.rooms(), node.roster().name());
        sessions = new SessionManager(
                new SessionContext(
                        node.roster().name(),
                        incarnation,
                        node.rules(),
                        rooms,
                        scheduler,
                        admission,
                        node.store().index(),
                        node.store().refusals(),
                        node.store()::snapshot,
                        node.world(),
                        this::oneWayMicros,
                        stamper,
                        settings.rooms(),
                        node.entropy()),
                settings.sessions());
        roomListener = new Listeners(
                new Listener() {
                    @Override
                    public void tentative(EmittedEffect effect) {
                        sessions.tentative(effect);
                    }

                    @Override
                    public void retracted(EmittedEffect effect) {
                        sessions.retracted(effect);
                    }
                },
                node.listener());
    }

    /** Whether it takes commands and clients. */
    boolean isServing() {
        return open && node.clock().isRunning() && finalCut() >= firstCut;
    }

    boolean isAlone() {
        return !streams.hasPeers();
    }

    /** Passes a command that needs no seat to its room, unless it has to be refused at once. */
    Verdict submit(String room, PendingCommand command) {
        if (!isServing()) {
            return Verdict.STARTING;
        }
        if (command.payloadBytes() > Command.MAX_BYTES) {
            return Verdict.TOO_LARGE;
        }
        if (!admission.admits(room, stamper.micros())) {
            return Verdict.OVERLOADED;
        }
        scheduler.submit(rooms.wake(room), command);
        sessions.stir(room);
        return Verdict.ACCEPTED;
    }

    /** Call whenever the clock has moved. */
    void advance() {
        arrivals.release();
    }

    /** Takes in the turns that have ended, and hands out new ones. Returns false if there were neither. */
    boolean work() {
        if (!runsRooms()) {
            return false;
        }
        boolean any = scheduler.collect();
        any |= rooms.wakeForTimers(timerMicros());
        any |= router.deliver(cuts.lastSettled().number());
        sessions.requestUpdates();
        return scheduler.dispatch() || any;
    }

    void collect() {
        scheduler.collect();
    }

    void flush() {
        if (epoch == null || finality == null) {
            return;
        }
        long promisedMicros = sendOwnEvents();
        do {
            settle();
        } while (finalizeThrough(finality.finalCut(node.store().storedCut(epoch.number()))));
        if (sweepDue && isServing() && finalCut() > epoch.startCut()) {
            sweepDue = false;
            Epoch current = epoch;
            sessions.vacate(home -> home != RoomLifecycle.Connection.NO_HOME
                    && current.memberWith(home).isEmpty());
        }
        if (runsRooms()) {
            selfCheck.review(
                    stamper.micros(), commandsArrivedMicros(), node.store().unstoredCuts());
        }
        streams.announce(
                promisedMicros, finality.progress(node.store().storedCut(epoch.number())), scheduler.backlog());
        sessions.flush();
    }

    long idleMicros() {
        if (!isRunning()) {
            return Long.MAX_VALUE;
        }
        long dueMicros = Math.min(Cuts.micros(Cuts.reachedAt(stamper.micros()) + 1), sessions.datagramDeadlineMicros());
        if (runsRooms()) {
            long roomMicros = scheduler.dueMicros();
            dueMicros = Math.min(
                    Math.min(dueMicros, sessions.deadlineMicros()),
                    roomMicros <= horizonMicros() ? roomMicros : Long.MAX_VALUE);
        }
        // After adopting a stamp, game time stands still until mesh time has caught up.
        return dueMicros <= stamper.lastMicros() ? 0 : stamper.microsUntil(dueMicros);
    }

    void reconfigure() {
        RoomSettings settings = roomSettings();
        for (RoomHandle handle : rooms.all()) {
            long seed = node.entropy().nextLong();
            scheduler.post(handle, Long.MAX_VALUE, room -> room.reconfigure(settings, seed));
        }
    }

    int size() {
        return rooms.size() + streams.outbox().size();
    }

    @Override
    public CutLog cuts() {
        return cuts;
    }

    @Override
    public List<Ruling> requests() {
        return scheduler
                .requests()
                .filter(request -> !requireNonNull(epoch).grants(request))
                .limit(MAX_REQUESTS)
                .toList();
    }

    @Override
    public Pace pace() {
        return selfCheck.pace();
    }

    @Override
    public Optional<Holdup> holdup() {
        return selfCheck.holdup();
    }

    @Override
    public List<String> longLoads() {
        return scheduler.longLoads().limit(MAX_LONG_LOADS).toList();
    }

    @Override
    public void preload(String room) {
        rooms.preload(room);
    }

    @Override
    public void adopt(Epoch next, EpochMember self) {
        boolean first = epoch == null;
        List<Integer> leavers = epoch == null
                ? List.of()
                : epoch.members().stream()
                        .filter(member -> !next.members().contains(member))
                        .map(EpochMember::number)
                        .toList();
        cuts.rewind(next.startCut());
        barrier.rewind(next.startCut());
        router.beginEpoch(next.startCut());
        if (first) {
            firstCut = next.startCut();
            stamper.begin(self.number());
            sessions.begin(Cuts.micros(firstCut), next.era());
            node.listener().loaded(cuts.lastFinal());
        }
        leavers.forEach(arrivals::withdraw);
        rooms.beginEpoch(next.startCut(), leavers, next.rulings());

        List<EpochMember> others =
                next.members().stream().filter(member -> !member.equals(self)).toList();
        peers = others.stream().map(EpochMember::name).collect(Collectors.toUnmodifiableSet());
        streams.regroup(self.asPeer(), others.stream().map(EpochMember::asPeer).toList(), next.startCut());
        node.store().adopt(next.number(), self.incarnation(), cuts.all(), first);
        epoch = next;
        finality = new FinalityTracker(next.number(), others, cuts, onDivergence);
        frozen = false;
        sweepDue = next.members().get(0).equals(self);
    }

    @Override
    public void freeze() {
        frozen = true;
    }

    @Override
    public boolean isDisputed() {
        return finality != null && finality.isDisputed();
    }

    @Override
    public void setOpen(boolean open) {
        if (this.open && !open) {
            sessions.dismissAll(Farewell.UNAVAILABLE, "the mirror is leaving the mesh, or cut off from it");
        }
        this.open = open;
    }

    @Override
    public boolean isDrained() {
        return !open && !rooms.hasCommands() && streams.outbox().size() == 0;
    }

    @Override
    public void end() {
        setOpen(false);
        rooms.all().forEach(scheduler::dropCommands);
        streams.close();
    }

    @Override
    public long timerMicros() {
        return Math.min(stamper.micros(), horizonMicros());
    }

    @Override
    public long arrivedMicros() {
        return Math.min(commandsArrivedMicros(), router.deliveredMicros());
    }

    private long commandsArrivedMicros() {
        return Math.min(timerMicros(), Math.min(streams.completeBeforeMicros(), arrivals.clearBeforeMicros()));
    }

    @Override
    public long finalCut() {
        return cuts.lastFinal().number();
    }

    @Override
    public long maxRoomBytes() {
        return budget.maxRoomBytes();
    }

    @Override
    public Set<String> peers() {
        return peers;
    }

    @Override
    public boolean mayStamp(RoomHandle room) {
        return admission.mayStamp(room, stamper.lastMicros());
    }

    @Override
    public void onNews() {
        node.onNews().run();
    }

    @Override
    public void returned(RoomHandle handle, Room room, RoomTurn turn, boolean inThisEpoch) {
        TurnOutput output = turn.output();
        sendOwnEvents();
        room.counters().moveTo(node.counters());
        node.profiler().add(room.name(), room.kind(), output.profile());
        router.loaded(output.storedMessages());
        output.tell(roomListener);
        output.commands().forEach(PendingCommand::announce);
        for (Stamp stamp : output.missingPayloads()) {
            // A leaver's events are being withdrawn, and its number may be another incarnation's by now.
            if (inThisEpoch || isStillStreaming(stamp)) {
                streams.fetch(stamp);
            }
        }
        if (inThisEpoch) {
            barrier.add(handle, output.cuts());
        }

        sessions.returned(room, turn);
    }

    /** Whether an event from before this epoch is of a mirror that stayed. */
    private boolean isStillStreaming(Stamp stamp) {
        Epoch current = requireNonNull(epoch);
        return current.members().stream()
                .anyMatch(member -> member.number() == stamp.mirror() && member.sinceEpoch() < current.number());
    }

    private long oneWayMicros(long incarnation) {
        for (EpochMember member : requireNonNull(epoch).members()) {
            if (member.incarnation() == incarnation && peers.contains(member.name())) {
                return node.links().roundTripMicros(member.name()) / 2;
            }
        }
        return 0;
    }

    private boolean isRunning() {
        return epoch != null && node.clock().isRunning();
    }

    private boolean runsRooms() {
        return isRunning() && node.store().canLoadRooms();
    }

    private long horizonMicros() {
        return Cuts.micros(finalCut()) + Admission.HORIZON_MICROS;
    }

    /** Returns a game time before which no more will be stamped. */
    private long sendOwnEvents() {
        return ownEvents.drain((event, overwritten) -> {
            node.listener().stamped(event);
            // With nobody to skip it, working out what it supersedes would be wasted.
            streams.outbox().append(event, streams.hasPeers() ? overwritten : null);
        });
    }

    private void settle() {
        while (!frozen && runsRooms()) {
            Cut cut = barrier.next(cuts.lastSettled(), arrivedMicros());
            if (cut == null) {
                return;
            }
            cuts.settle(cut);
            router.settled(cut);
            router.deliver(cut.number());
            node.listener().settled(cut);
            sessions.settled(cut);
            node.store().settled(cut);
        }
    }

    private boolean finalizeThrough(long target) {
        if (target <= finalCut()) {
            return false;
        }
        while (finalCut() < target) {
            Cut cut = cuts.finalizeNext();
            List<RoomCut> parts = barrier.finalized(cut.number());
            record(cut.number(), parts);
            node.store().finalized(cut);
            node.listener().finalized(cut, stamper.micros());
            sessions.finalized(cut, parts);
            onFinal.accept(cut);
        }
        streams.dropThrough(target);
        router.finalized(target);
        rooms.sleepIdle();
        budget.review();
        return true;
    }

    /** Call before the store has the cut as final. Those up to the first were settled elsewhere, and have no history here. */
    private void record(long cut, List<RoomCut> parts) {
        RecordingSettings recording = node.settings().get().recording();
        if (recording.scope() != RecordingScope.NONE && cut > firstCut) {
            List<RoomCut> recorded =
                    parts.stream().filter(part -> part.history() != null).toList();
            recording
                    .sink()
                    .accept(new FinalHistory(
                            node.world().getAsLong(),
                            cut,
                            recorded,
                            recorded.isEmpty() ? null : node.store().snapshot()));
        }
    }

    private Room newRoom(String name) {
        return new Room(
                name,
                node.rules(),
                roomSettings(),
                ownEvents,
                node.store().loader(name),
                node.entropy().nextLong());
    }

    private RoomSettings roomSettings() {
        Settings settings = node.settings().get();
        return new RoomSettings(
                node.roster().name(),
                settings.scheme(),
                settings.shedding(),
                settings.deadlineMicros(),
                settings.sessions().updateMicros(),
                settings.recording().scope());
    }
}
