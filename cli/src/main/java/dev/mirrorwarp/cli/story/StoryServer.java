package dev.mirrorwarp.cli.story;

import dev.mirrorwarp.cli.local.LocalMesh;
import dev.mirrorwarp.cli.local.PageServer;
import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.story.Cyberdrama;
import dev.mirrorwarp.story.script.Story;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a story on three local mirrors. Its page has one address, which sends visitors to the running mirrors in turn.
 */
public final class StoryServer implements AutoCloseable {
    private static final String PAGES = "dev/mirrorwarp/story/public/";

    private final LocalMesh mesh;
    private final PageServer pages;

    /** Only the thread that serves pages uses it. */
    private int visits;

    /**
     * Starts it, on loopback.
     *
     * @param port of its page; 0 for any free one
     * @throws UncheckedIOException if that port cannot be opened
     */
    public StoryServer(Story story, int port) {
        ClassLoader loader = Cyberdrama.class.getClassLoader();
        mesh = new LocalMesh(Cyberdrama.game(story), hooks -> hooks.pages("/", loader, PAGES));
        try {
            pages = new PageServer(
                    "lobby", port, new Hooks().pages("/", loader, PAGES).http(this::pickHome));
        } catch (RuntimeException e) {
            mesh.close();
            throw e;
        }
    }

    public URI url() {
        return pages.url();
    }

    public LocalMesh mesh() {
        return mesh;
    }

    @Override
    public void close() {
        pages.close();
        mesh.close();
    }

    /** Names a running mirror: the one that {@code ?mirror=} asks for, or else the next. */
    private @Nullable CompletionStage<Hooks.Response> pickHome(Hooks.Request request) {
        if (!request.path().equals("/home.json")) {
            return null;
        }
        List<String> asked = request.query().getOrDefault("mirror", List.of());
        int size = LocalMesh.NAMES.size();
        int first = asked.stream()
                .map(LocalMesh.NAMES::indexOf)
                .filter(number -> number >= 0)
                .findFirst()
                .orElseGet(() -> visits++);
        int home = IntStream.range(0, size)
                .map(step -> Math.floorMod(first + step, size))
                .filter(number ->
                        !mesh.server(number).stopped().toCompletableFuture().isDone())
                .findFirst()
                .orElse(0);
        return CompletableFuture.completedFuture(Hooks.Response.json("\"" + mesh.url(home) + "\""));
    }
}
