package dev.mirrorwarp.story.stage;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.story.stage.Commands.Act;

/** The rules of one story. {@link StoryGame} runs them on mirrors, and the checker runs them in memory. */
public final class Performance {
    final Staging staging;
    final Moves moves;
    final Director director;
    final Casting casting;

    public Performance(Staging staging) {
        this.staging = staging;
        moves = new Moves(staging.story());
        director = new Director(staging, moves);
        casting = new Casting(staging, director);
    }

    /** Brings a player on stage in a role that has none. */
    public void stepIn(String role, PlayerId player, World world) {
        casting.stepIn(role, player, world);
    }

    /** Does one of a role's {@link Options}. */
    public void perform(String role, Act act, World world) {
        if (act.verb() == Commands.Verb.MOVE) {
            Moves.apply(moves.complete(act.what(), role), world);
        } else {
            new RoleActions(staging.changes(world, role), role).perform(act);
        }
        Director.cue(world);
    }

    /** Runs a timer that these rules have set. */
    public void fire(Record timer, World world) {
        if (timer instanceof Director.Cue cue) {
            director.look(cue, world);
        } else if (timer instanceof Director.Due due) {
            director.play(due, world);
        } else if (timer instanceof Agents.Turn turn && Agents.play(turn, staging.changes(world, turn.person()))) {
            Director.cue(world);
        }
    }

    void act(Act act, World world) {
        String role = actor(world);
        new RoleActions(staging.changes(world, role), role).attempt(act);
        Director.cue(world);
    }

    void say(Commands.Say say, World world) {
        String role = actor(world);
        Chat.say(say, role, staging.changes(world, role));
    }

    private String actor(World world) {
        Stage stage = new Stage(staging.story(), world);
        if (stage.isOver()) {
            throw stage.refuse("refusal.over");
        }
        return Casting.roleOf(world.player(), world).orElseThrow(() -> stage.refuse("refusal.offstage"));
    }
}
