package dev.mirrorwarp.story.stage;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.story.script.Story;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Drives one synthetic character for one turn: the first goal that it can work on, or else its patrol. */
public final class Agents {
    /** An agent's turn to act or, if {@code nextStop}, to head for the next stop of its patrol. */
    public record Turn(String person, boolean nextStop) {}

    /** Which stop of its patrol an agent is at, or heading for. */
    public static final Table<String, Integer> STOPS =
            Table.of("stops", String.class, Integer.class).orElse(0);

    private enum Progress {
        BLOCKED,
        MOVED,
        WAITING,
        MET
    }

    private final StageChanges changes;
    private final Stage stage;
    private final String self;
    private final String here;

    private Agents(StageChanges changes, String self, String here) {
        this.changes = changes;
        this.stage = changes.stage;
        this.self = self;
        this.here = here;
    }

    static void start(Story story, World world) {
        for (Story.Person person : story.people().values()) {
            person.agent()
                    .filter(agent -> !agent.goals().isEmpty() || !agent.patrol().isEmpty())
                    .ifPresent(agent -> {
                        world.repeat("turn " + person.id(), agent.pace(), new Turn(person.id(), false));
                        if (agent.patrol().size() > 1) {
                            world.repeat("patrol " + person.id(), agent.patrolEvery(), new Turn(person.id(), true));
                        }
                    });
        }
    }

    static void stop(Story story, World world) {
        for (String person : story.people().keySet()) {
            world.cancel("turn " + person);
            world.cancel("patrol " + person);
        }
    }

    /** Returns whether anything changed on stage. */
    static boolean play(Turn turn, StageChanges changes) {
        Optional<Story.Agent> agent = changes.stage.agentOf(turn.person);
        Optional<String> here = changes.stage.placeOf(turn.person);
        return agent.isPresent()
                && here.isPresent()
                && new Agents(changes, turn.person, here.get()).play(agent.get(), turn.nextStop);
    }

    private boolean play(Story.Agent agent, boolean nextStop) {
        int stop = stage.world.get(STOPS, self);
        if (nextStop) {
            // The walking is left to the next turn, so that an agent never outruns its pace.
            if (isDoneWith(agent.patrol().get(stop))) {
                stage.world.put(STOPS, self, (stop + 1) % agent.patrol().size());
            }
            return false;
        }
        for (int i = 0; i < agent.goals().size(); i++) {
            Story.Goal goal = agent.goals().get(i);
            String event = Events.goal(self, i);
            if (stage.hasHappened(event) || !goal.when().holds(stage, self)) {
                continue;
            }
            Progress progress = goal.item().isEmpty() ? approach(goal) : fetch(goal);
            if (progress == Progress.MET && !goal.then().isEmpty()) {
                stage.mark(event);
                changes.perform(goal.then(), self, self);
                return true;
            }
            if (progress != Progress.BLOCKED && goal.then().isEmpty()) {
                changes.listener.pursued(goal);
            }
            boolean stays = progress == Progress.WAITING
                    || (progress == Progress.MET && goal.item().isEmpty());
            if (stays || progress == Progress.MOVED) {
                return !stays;
            }
        }
        return !agent.patrol().isEmpty() && head(Optional.of(agent.patrol().get(stop))) == Progress.MOVED;
    }

    private Progress approach(Story.Goal goal) {
        if (goal.target().isEmpty()) {
            return Progress.MET;
        }
        return head(goal.targetIsPerson() ? stage.placeOf(goal.target()) : Optional.of(goal.target()));
    }

    /** An agent never snatches: it follows whoever has the item, until they part with it. */
    private Progress fetch(Story.Goal goal) {
        String item = goal.item();
        boolean delivered = (goal.target().isEmpty() || goal.targetIsPerson())
                ? stage.holds(goal.target().isEmpty() ? self : goal.target(), item)
                : stage.isAt(item, Stage.Spot.in(goal.target()));
        if (delivered) {
            return Progress.MET;
        }
        boolean carrying = stage.holds(self, item);
        Progress way = carrying ? approach(goal) : head(stage.placeOf(item));
        if (way != Progress.MET) {
            return way;
        } else if (carrying && goal.targetIsPerson()) {
            changes.give(self, item, goal.target());
        } else if (carrying) {
            changes.drop(self, item);
        } else if (stage.isLying(item)) {
            changes.take(self, item);
        } else {
            return Progress.WAITING;
        }
        return Progress.MOVED;
    }

    private boolean isDoneWith(String stop) {
        return stop.equals(here) || firstStepTo(stop).isEmpty();
    }

    private Progress head(Optional<String> destination) {
        if (destination.isEmpty() || destination.get().equals(here)) {
            return destination.isEmpty() ? Progress.BLOCKED : Progress.MET;
        }
        Optional<String> step = firstStepTo(destination.get());
        step.ifPresent(place -> changes.walk(self, place));
        return step.isPresent() ? Progress.MOVED : Progress.BLOCKED;
    }

    /** Finds a shortest way through the exits that are open to this agent. */
    private Optional<String> firstStepTo(String destination) {
        Map<String, String> firstSteps = new HashMap<>(Map.of(here, here));
        Deque<String> open = new ArrayDeque<>(List.of(here));
        while (!open.isEmpty()) {
            String from = open.remove();
            for (Story.Exit exit : stage.story.place(from).exits()) {
                if (firstSteps.containsKey(exit.to())
                        || stage.barrier(self, exit).isPresent()) {
                    continue;
                }
                String first = from.equals(here) ? exit.to() : requireNonNull(firstSteps.get(from));
                if (exit.to().equals(destination)) {
                    return Optional.of(first);
                }
                firstSteps.put(exit.to(), first);
                open.add(exit.to());
            }
        }
        return Optional.empty();
    }
}
