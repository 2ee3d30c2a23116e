package dev.mirrorwarp.story.stage;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Home;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.story.script.Condition;
import dev.mirrorwarp.story.script.Deed;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.stage.Commands.Move;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/**
 * Actions that move items unconditionally. Their rule only writes, so a later move of the same items supersedes it, and
 * a mirror that lost it needs no repair. The home's check decides who may send one, and the director narrates it.
 */
final class Moves {
    record Untold(String action, String role) {}

    /** The last untold move of each item. */
    static final Table<String, Untold> UNTOLD = Table.of("untold", String.class, Untold.class);

    private final Story story;

    Moves(Story story) {
        this.story = story;
    }

    boolean allows(Move move, Home home) {
        Story.Action action = story.actions().get(move.action());
        return action != null
                && action.isUnconditionalMove()
                && !home.has(PageModel.ENDING, PageModel.ONLY)
                && Casting.roleOf(home.player(), home)
                        .filter(role -> action.when().conjuncts().allMatch(new Condition.YouAre(role)::equals))
                        .isPresent();
    }

    Move complete(String action, String role) {
        List<Deed.Put> puts =
                action(action).then().deeds().stream().map(Deed.Put.class::cast).toList();
        return new Move(action, role, puts, story.awaited().contains(action));
    }

    static void apply(Move move, World world) {
        for (Deed.Put put : move.puts()) {
            world.put(Stage.ITEMS, put.item(), Stage.Spot.in(put.place()));
            world.put(UNTOLD, put.item(), new Untold(move.action(), move.role()));
        }
        // Record the action only if a condition asks about it. This key differs between actions, so writing it stops
        // them from superseding each other.
        if (move.awaited()) {
            world.put(Stage.EVENTS, move.action(), true);
        }
    }

    void tell(StageChanges changes) {
        Map<String, Untold> untold = changes.stage.world.scan(UNTOLD);
        untold.keySet().forEach(item -> changes.stage.world.remove(UNTOLD, item));
        for (Untold move : new LinkedHashSet<>(untold.values())) {
            changes.listener.chose(move.role, action(move.action));
            changes.listener.performing(action(move.action).then(), move.role, "");
        }
    }

    private Story.Action action(String id) {
        return requireNonNull(story.actions().get(id));
    }
}
