package dev.mirrorwarp.cli.demo;

import dev.mirrorwarp.cli.local.Control;
import dev.mirrorwarp.cli.local.LocalMesh;
import dev.mirrorwarp.server.Hooks;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** What differs between the demos: a game on its running mesh, with its bots and pages. */
interface DemoGame extends AutoCloseable {
    LocalMesh mesh();

    /** Starts a bot. They are numbered from 0, and dealt out over the regions. */
    Bot recruit(int number);

    /** The pause between a bot's frames. */
    long botFrameMillis();

    /** Adds the demo's pages to the panel's server. */
    void addPages(Hooks hooks);

    default List<Control> controls() {
        return mesh().controls();
    }

    /** Answers the page's own requests, and returns null for any other. */
    default @Nullable CompletionStage<Hooks.Response> handle(Hooks.Request request) {
        return null;
    }

    @Override
    void close();
}
