package dev.mirrorwarp.story.check;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.story.check.MemoryWorld.Saved;
import dev.mirrorwarp.story.script.Condition;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.stage.Commands.Act;
import dev.mirrorwarp.story.stage.Director;
import dev.mirrorwarp.story.stage.Options;
import dev.mirrorwarp.story.stage.Performance;
import dev.mirrorwarp.story.stage.Stage;
import dev.mirrorwarp.story.stage.Staging;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Runs a story's real rules on saved states, one step at a time.
 *
 * <p>Players are instant, and never leave. Time passes only while they wait, and a wait ends when an agent or a beat has changed
 * something. Where players can start one beat's clock while another's runs, a wait also ends just before a beat,
 * and at the last moment from which each such clock would run out first.
 */
final class OfflinePlay {
    private static final long JUST_BEFORE_MILLIS = 1_000;

    /** A patrol whose stops are all shut off goes round them for ever, and nobody sees it. */
    private static final int MAX_UNSEEN_CHANGES = 64;

    final RowCodes rows;
    final Coverage coverage;

    private final Story story;
    private final Relevance relevance;
    private final List<String> roles;
    private final MemoryWorld world;
    private final Stage stage;
    private final Performance rules;

    /** How long before a beat a wait also ends. Empty unless the order of beats depends on when players act. */
    private final NavigableSet<Long> leadsMillis = new TreeSet<>();

    private long waitedMillis;

    OfflinePlay(Story story, Relevance relevance, Coverage coverage) {
        this.story = story;
        this.relevance = relevance;
        this.coverage = coverage;
        roles = story.roles().stream().map(Story.Person::id).toList();
        rows = new RowCodes(relevance);
        world = new MemoryWorld(rows, relevance, coverage::noteFirst);
        stage = new Stage(story, world);
        rules = new Performance(new Staging(story, (on, source) -> coverage.listener(on, () -> world.changes)));
        Collection<Story.Beat> beats = story.beats().values();
        if (beats.stream().filter(beat -> !beat.delay().isZero()).count() > 1) {
            beats.stream().filter(beat -> !followsBeats(beat)).forEach(beat -> {
                leadsMillis.add(JUST_BEFORE_MILLIS);
                leadsMillis.add(JUST_BEFORE_MILLIS + beat.delay().toMillis());
            });
        }
    }

    /** The reads and writes that rules have made so far. */
    long accesses() {
        return world.accesses;
    }

    /** Whether a way may need a timing that it does not try. */
    boolean hasRaces() {
        return !leadsMillis.isEmpty();
    }

    /** How long the last step took. */
    long waitedMillis() {
        return waitedMillis;
    }

    /** A state's facts, until the next call of any method. */
    Stage view(Saved state) {
        world.load(state);
        return stage;
    }

    List<String> played(Saved state) {
        return roles.stream().filter(view(state)::isPlayed).toList();
    }

    /** Leaves out what changes nothing that matters: a look, a barred exit, the handling of a mere prop. */
    List<PlayStep> steps(Saved state) {
        List<PlayStep> steps = new ArrayList<>();
        List<String> played = played(state);
        for (String role : played) {
            Story.Place here = story.place(stage.placeOf(role).orElseThrow());
            for (Act act : new Options(stage, role).all()) {
                boolean counts = switch (act.verb()) {
                    case LOOK -> false;
                    case GO ->
                        stage.barrier(role, here.exitTo(act.what()).orElseThrow())
                                .isEmpty();
                    case TAKE, DROP, GIVE -> relevance.matters(act.what());
                    case ASK, DO, MOVE -> true;
                };
                if (counts) {
                    steps.add(new PlayStep.Click(role, act));
                }
            }
        }
        if (!state.timers().all().isEmpty()) {
            steps.add(new PlayStep.Wait());
        }
        roles.stream().filter(role -> !played.contains(role)).forEach(role -> steps.add(new PlayStep.StepIn(role)));
        return steps;
    }

    /** The step must be one of the state's. */
    Saved take(Saved state, PlayStep step) {
        world.load(state);
        waitedMillis = 0;
        if (step instanceof PlayStep.StepIn entrance) {
            rules.stepIn(entrance.role(), new PlayerId("player " + roles.indexOf(entrance.role())), world);
        } else if (step instanceof PlayStep.Click click) {
            rules.perform(click.role(), click.act(), world);
        } else if (!await()) {
            return state;
        }
        if (world.cued) {
            world.cued = false;
            rules.fire(new Director.Cue(false), world);
        }
        coverage.noteLocks(stage);
        return world.save();
    }

    /** Returns false if nothing will ever happen. */
    private boolean await() {
        long longestPeriod = world.timers.all().stream()
                .mapToLong(Timers.Pending::periodMillis)
                .max()
                .orElse(0);
        long firstChange = world.changes;
        long quietSince = 0;
        while (!world.cued && world.changes - firstChange < MAX_UNSEEN_CHANGES) {
            long toBeat = world.timers.millisToFirst(timer -> !timer.repeats());
            // Once every agent has had a turn and done nothing, none will until a beat comes.
            boolean agentsRest = waitedMillis - quietSince >= longestPeriod;
            long toNext = agentsRest ? toBeat : world.timers.millisToFirst(any -> true);
            Long lead = leadsMillis.lower(toBeat);
            if (toNext == Long.MAX_VALUE) {
                return world.changes > firstChange;
            } else if (lead != null && toBeat - lead <= toNext) {
                pass(toBeat - lead);
                return true;
            }
            pass(toNext);
            long before = world.changes;
            List<Timers.Pending> all = world.timers.all();
            world.timers = world.timers.rearmed();
            all.stream().filter(each -> each.inMillis() == 0).forEachOrdered(due -> rules.fire(due.timer(), world));
            quietSince = world.changes > before ? waitedMillis : quietSince;
        }
        return true;
    }

    private void pass(long millis) {
        world.timers = world.timers.after(millis);
        world.accesses += world.timers.all().size();
        waitedMillis += millis;
    }

    /** Whether a beat waits only for other beats, so that players have no direct say in when it comes. */
    private boolean followsBeats(Story.Beat beat) {
        return beat.when()
                .leaves()
                .allMatch(leaf -> leaf instanceof Condition.Happened happened
                        && story.beats().containsKey(happened.event()));
    }
}
