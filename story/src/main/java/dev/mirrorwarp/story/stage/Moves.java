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
import java.util.Map;

/**
 * Actions that move items unconditionally. Their rule only writes, so a later move of the same items supersedes it, and
 * a mirror that lost it needs no repair. The home's check decides who may send one, and the director narrates it.
 */
final class Moves {
    /** The last untold move of each item. */
    static final Table<String, Move> UNTOLD = Table.of("untold", String.class, Move.class);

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

    Move sign(Move move, Home home) {
        return new Move(move.action(), Casting.roleOf(home.player(), home).orElseThrow());
    }

    void apply(Move move, World world) {
        for (Deed deed : action(move).then().deeds()) {
            Deed.Put put = (Deed.Put) deed;
            world.put(Stage.ITEMS, put.item(), Stage.Spot.in(put.place()));
            world.put(UNTOLD, put.item(), move);
        }
        // Record the action only if a condition asks about it. This key differs between actions, so writing it stops
        // them from superseding each other.
        if (story.awaited().contains(move.action())) {
            world.put(Stage.EVENTS, move.action(), true);
        }
    }

    void tell(StageChanges stageChanges) {
        Map<String, Move> untold = stageChanges.stage.world.scan(UNTOLD);
        untold.keySet().forEach(item -> stageChanges.stage.world.remove(UNTOLD, item));
        for (Move move : new LinkedHashSet<>(untold.values())) {
            new RoleActions(stageChanges, move.role()).confirm(action(move));
            stageChanges.narrator.tell(action(move).then().tells(), move.role());
        }
    }

    private Story.Action action(Move move) {
        return requireNonNull(story.actions().get(move.action()));
    }
}
