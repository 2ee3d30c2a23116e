package dev.mirrorwarp.bench.micro;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.bench.duel.CommandSequence;
import dev.mirrorwarp.bench.duel.DuelGame;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.core.event.Address;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Placeholder;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.core.node.Settings;
import dev.mirrorwarp.core.room.timeline.Entry;
import dev.mirrorwarp.core.room.timeline.Observer;
import dev.mirrorwarp.core.room.timeline.Scheme;
import dev.mirrorwarp.core.room.timeline.Timeline;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.RuleExecutor;
import dev.mirrorwarp.core.rules.RuleResult;
import dev.mirrorwarp.wire.Bytes;
import java.util.List;

/** A timeline with default settings and no mirror around it. Game time passes as events are stamped, 100,000 a second. */
final class LoneTimeline implements Timeline.Host {
    private static final long STEP_MICROS = 10;
    private static final int EVENTS_PER_FLUSH = 100;
    private static final String ROOM = "duel";

    /** A command that is ready to be stamped. */
    record Draft(PlayerId player, int type, Bytes payload) {}

    private final Counters counters = new Counters();
    private final GameRules rules = new GameRules(DuelGame.GAME, () -> new Secret(new byte[Secret.MIN_BYTES]));
    private final RuleExecutor executor = new RuleExecutor(rules);
    private final Observer observer = new Observer() {
        @Override
        public void needsPayload(Stamp stamp) {
            Trial.check(false, "the timeline asked for a payload that it was given");
        }
    };
    private final Timeline timeline = new Timeline(this);
    private long stamped;

    @Override
    public String room() {
        return ROOM;
    }

    @Override
    public RuleExecutor executor() {
        return executor;
    }

    @Override
    public Scheme scheme() {
        return Settings.DEFAULT.scheme();
    }

    @Override
    public long gameMicros() {
        return stamped * STEP_MICROS;
    }

    @Override
    public long deadlineMicros() {
        return Settings.DEFAULT.deadlineMicros();
    }

    @Override
    public Observer observer() {
        return observer;
    }

    @Override
    public Counters counters() {
        return counters;
    }

    Draft draft(CommandSequence.Act act) {
        int type = rules.commands().numberOf(act.command());
        return new Draft(act.player(), type, rules.commands().codec(type).encode(act.command()));
    }

    Event stamp(PlayerId player, Draft draft) {
        stamped++;
        return new Event(
                new Header(new Stamp(gameMicros(), 0, stamped), ROOM, player, stamped, false, false, null),
                draft.type,
                draft.payload);
    }

    RuleResult run(Event event) {
        return requireNonNull(timeline.run(requireNonNull(timeline.offer(event))));
    }

    /** Takes in an event that is known to be superseded. */
    void skip(Event event, List<Address> writes) {
        Entry entry = requireNonNull(timeline.offer(event));
        timeline.supersede(new Placeholder(event.header(), writes));
        timeline.skip(entry);
    }

    /** Does the timeline's own work, and makes each cut final as soon as time has passed it. */
    void catchUp() {
        work();
        if (stamped % EVENTS_PER_FLUSH == 0) {
            timeline.completeBefore(gameMicros());
        }
        while (timeline.firstOpenCut() <= Cuts.reachedAt(gameMicros())) {
            if (timeline.settleNext() != null) {
                timeline.finalizeNext(Long.MAX_VALUE);
            } else {
                Trial.check(work(), "a cut cannot be settled");
            }
        }
    }

    /** A counter's value divided by the number of events. */
    double perEvent(Counter counter) {
        return (double) counters.get(counter) / (double) stamped;
    }

    private boolean work() {
        boolean any = false;
        while (timeline.nextWork(gameMicros()) != null) {
            timeline.work(gameMicros());
            any = true;
        }
        return any;
    }
}
