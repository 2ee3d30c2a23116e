package dev.mirrorwarp.core.node;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.cluster.FinalityTracker;
import dev.mirrorwarp.core.cluster.config.Epoch;
import dev.mirrorwarp.core.cluster.config.EpochMember;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Verdict;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.core.link.Streams;
import dev.mirrorwarp.core.link.clock.Stamper;
import dev.mirrorwarp.core.node.membership.Incarnation;
import dev.mirrorwarp.core.node.session.Admission;
import dev.mirrorwarp.core.node.session.Command;
import dev.mirrorwarp.core.node.session.ServerCommand;
import dev.mirrorwarp.core.node.session.SessionManager;
import dev.mirrorwarp.core.room.CommandIntake;
import dev.mirrorwarp.core.room.shedding.Backlog;
import dev.mirrorwarp.core.room.shedding.Policy;
import dev.mirrorwarp.core.room.timeline.Observer;
import dev.mirrorwarp.core.room.timeline.Timeline;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.wire.protocol.Farewell;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One life of a mirror: a timeline, and all that feeds and drains it. */
final class Engine implements Incarnation, Observer {
    final Stamper stamper;
    final SessionManager clients;

    private final NodeContext around;
    private final Consumer<Cut> onFinal;
    private final Consumer<String> onDivergence;
    private final Timeline timeline;
    private final Backlog backlog;
    private final Arrivals arrivals;
    private final Streams streams;
    private final Scheduler scheduler;
    private final CommandIntake intake;

    private @Nullable Epoch epoch;
    private @Nullable FinalityTracker finality;
    private boolean frozen;
    private boolean open;
    private boolean sweepDue;

    /** The world that it was given reaches to here. It shows players nothing until that much is final. */
    private long firstCut;

    Engine(NodeContext around, long life, Consumer<Cut> onFinal, Consumer<String> onDivergence) {
        this.around = around;
        this.onFinal = onFinal;
        this.onDivergence = onDivergence;
        Settings settings = around.settings().get();
        GameRules rules = around.rules();
        Listener listener = around.listener();
        Counters counters = around.counters();
        stamper = new Stamper(around.clock());
        timeline = new Timeline(
                rules,
                () -> around.settings().get().scheme(),
                settings.deadlineMicros(),
                stamper::micros,
                this::fetch,
                this,
                counters);
        backlog = new Backlog(policy(), timeline, listener::healed, counters);
        arrivals = new Arrivals(
                stamper, backlog, (mirror, progress) -> requireNonNull(finality).hear(mirror, progress), counters);
        streams = new Streams(
                around.links(), () -> around.settings().get().scheme().usesPlaceholders(), arrivals, counters);
        scheduler = new Scheduler(
                timeline,
                backlog,
                stamper,
                () -> Math.min(streams.completeBeforeMicros(), arrivals.clearBeforeMicros()));
        intake = new CommandIntake(
                rules,
                new Admission(timeline, backlog, streams),
                stamper,
                timeline,
                streams,
                listener::stamped,
                listener::failed);
        clients = new SessionManager(
                around.roster().name(),
                life,
                settings.hosting(),
                rules,
                timeline,
                stamper,
                intake,
                around.entropy(),
                listener::failed);
    }

    /** Whether it takes commands and clients. */
    boolean isServing() {
        return open && around.clock().isRunning() && timeline.lastFinal().number() >= firstCut;
    }

    boolean isAlone() {
        return !streams.hasPeers();
    }

    Verdict submit(Command command) {
        return isServing() ? intake.submit(command) : Verdict.STARTING;
    }

    Verdict submit(ServerCommand order) {
        return isServing() ? intake.submit(order) : Verdict.STARTING;
    }

    /** Call whenever the clock has moved. */
    void advance() {
        arrivals.release();
    }

    boolean work() {
        return isRunning() && scheduler.work();
    }

    void flush() {
        if (epoch == null || finality == null) {
            return;
        }
        scheduler.reportCompleteness();
        do {
            while (!frozen && isRunning() && scheduler.settleNext()) {
                around.listener().settled(timeline.lastSettled());
                around.store().settled(timeline.lastSettled());
            }
        } while (finalizeThrough(finality.finalCut(around.store().storedCut(epoch.number()))));
        if (sweepDue && isServing() && timeline.lastFinal().number() > epoch.startCut()) {
            sweepDue = false;
            Epoch current = epoch;
            clients.vacate(home -> current.memberWith(home).isEmpty());
        }
        clients.flush();
        streams.announce(stamper.micros(), finality.progress(around.store().storedCut(epoch.number())), backlog.size());
    }

    long idleMicros() {
        return isRunning()
                ? Math.min(scheduler.idleMicros(), stamper.microsUntil(clients.deadlineMicros()))
                : Long.MAX_VALUE;
    }

    void reconfigure() {
        backlog.use(policy());
    }

    int size() {
        return timeline.size() + streams.outbox().size();
    }

    @Override
    public Timeline timeline() {
        return timeline;
    }

    @Override
    public void adopt(Epoch next, EpochMember self) {
        timeline.rewind(next.startCut());
        if (epoch == null) {
            firstCut = next.startCut();
            stamper.begin(self.number());
            clients.begin(Cuts.micros(firstCut));
            around.listener().loaded(timeline.lastFinal());
        } else {
            epoch.members().stream()
                    .filter(member -> !next.members().contains(member))
                    .forEach(leaver -> {
                        arrivals.withdraw(leaver.number());
                        timeline.withdraw(leaver.number());
                    });
        }
        List<EpochMember> others =
                next.members().stream().filter(member -> !member.equals(self)).toList();
        streams.regroup(self, others, next.startCut());
        around.store().adopt(next.number(), timeline.cuts());
        epoch = next;
        finality = new FinalityTracker(next.number(), others, timeline, onDivergence);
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
            clients.dismissAll(Farewell.UNAVAILABLE, "the mirror is leaving the mesh, or cut off from it");
        }
        this.open = open;
    }

    @Override
    public boolean isDrained() {
        return !open && streams.outbox().size() == 0;
    }

    @Override
    public void end() {
        setOpen(false);
        streams.close();
    }

    @Override
    public void ran(Stamp stamp, long delayMicros, boolean readState) {
        around.listener().ran(stamp, delayMicros, readState);
    }

    @Override
    public void touched(String room, Key key) {
        clients.touched(room, key);
    }

    @Override
    public void tentative(EmittedEffect effect) {
        clients.tentative(effect);
        around.listener().tentative(effect);
    }

    @Override
    public void retracted(EmittedEffect effect) {
        clients.retracted(effect);
        around.listener().retracted(effect);
    }

    private boolean isRunning() {
        return epoch != null && around.clock().isRunning();
    }

    private boolean finalizeThrough(long target) {
        if (target <= timeline.lastFinal().number()) {
            return false;
        }
        while (timeline.lastFinal().number() < target) {
            Cut cut = timeline.finalizeNext();
            around.store().finalized(cut);
            around.listener().finalized(cut, stamper.micros());
            clients.finalized(cut);
            onFinal.accept(cut);
        }
        streams.dropThrough(target);
        return true;
    }

    private Policy policy() {
        Settings settings = around.settings().get();
        return settings.shedding().start(settings.deadlineMicros(), around.entropy());
    }

    private void fetch(Stamp stamp) {
        streams.fetch(stamp);
    }
}
