package dev.mirrorwarp.cli.demo;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.arena.Arena;
import dev.mirrorwarp.cli.local.Control;
import dev.mirrorwarp.cli.local.DataFolder;
import dev.mirrorwarp.cli.local.LocalMesh;
import dev.mirrorwarp.cli.local.Panel;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** A game on a local mesh, its bots, and the page that shows it all. */
public final class Demo implements AutoCloseable {
    public static final String ROOM = "demo";
    public static final int MAX_BOTS = 30;

    private final DemoGame game;
    private final Bots bots;
    private final Panel panel;

    /** Starts the arena with the usual rounds, and a world that is deleted at the end. */
    public Demo(int port, int botCount) {
        this(port, botCount, Arena.game(), DataFolder.temporary());
    }

    /**
     * Starts the arena.
     *
     * @param port of its page; 0 for any free one
     * @throws UncheckedIOException if that port cannot be opened
     */
    public Demo(int port, int botCount, Game arena, DataFolder data) {
        this(port, botCount, new ArenaDemo(arena, data));
    }

    /** Starts car football, as {@link #Demo(int, int, Game, DataFolder)} does the arena. */
    public static Demo football(int port, int botCount, DataFolder data) {
        return new Demo(port, botCount, new FootballDemo(data));
    }

    private Demo(int port, int botCount, DemoGame game) {
        this.game = game;
        bots = new Bots(game);
        List<Control> controls = new ArrayList<>(game.controls());
        controls.add(
                2,
                Control.slider("bots", "", MAX_BOTS, 1, bots::count, bots::setCount)
                        .described("Bots", "Players on the Java client, spread over the mirrors"));
        try {
            panel = new Panel(game.mesh(), controls, port, game::handle, game::addPages);
        } catch (RuntimeException e) {
            bots.close();
            game.close();
            throw e;
        }
        bots.setCount(botCount);
    }

    public URI url() {
        return panel.url();
    }

    public LocalMesh mesh() {
        return game.mesh();
    }

    @Override
    public void close() {
        panel.close();
        bots.close();
        game.close();
    }
}
