package dev.mirrorwarp.cli.story;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.cli.local.DataFolder;
import dev.mirrorwarp.cli.local.LocalMesh;
import dev.mirrorwarp.cli.local.PageServer;
import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.story.Cyberdrama;
import dev.mirrorwarp.story.script.Story;
import java.net.URI;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * Runs a story on three local mirrors, and serves the author's pages. The story's page has one address, which sends visitors to the
 * running mirrors in turn.
 */
public final class StoryServer implements AutoCloseable {
    private static final ClassLoader LOADER = StoryServer.class.getClassLoader();
    private static final String PAGES = "dev/mirrorwarp/story/public/";
    private static final String AUTHOR_PAGES = "dev/mirrorwarp/cli/story/author/";

    /**
     * The story that is being played.
     *
     * @param id differs at each start, so that open pages notice one
     */
    private record Edition(String id, Story story, LocalMesh mesh, Hooks.Handler words) {}

    /** What the pages ask for again and again. {@code outline} changes whenever the author's map does. */
    private record Draft(String edition, List<String> mistakes, int warnings, int outline) {}

    private final PageServer pages;
    private volatile @Nullable Edition edition;
    private volatile @Nullable StoryOutline outline;
    private volatile List<String> mistakes = List.of();
    private volatile int outlines;

    /** Only the thread that serves pages uses it. */
    private int visits;

    /**
     * Starts to serve the pages, on loopback. They wait for a story.
     *
     * @param port 0 for any free one
     * @throws java.io.UncheckedIOException if that port cannot be opened
     */
    public StoryServer(int port) {
        pages = new PageServer(
                "lobby",
                port,
                new Hooks()
                        .pages("/", LOADER, PAGES)
                        .pages("/author/", LOADER, AUTHOR_PAGES)
                        .http(this::answer));
    }

    /** Plays a story from now on. Unless it is the same as the last, its performances start again. Returns whether they do. */
    public synchronized boolean play(Story story) {
        Edition last = edition;
        boolean isNew = last == null || !last.story.digest().equals(story.digest());
        if (isNew) {
            LocalMesh.Setup setup = new LocalMesh.Setup(
                    Cyberdrama.game(story), (server, hooks) -> hooks.pages("/", LOADER, PAGES), mirror -> {});
            LocalMesh mesh = last == null ? new LocalMesh(setup, DataFolder.temporary()) : last.mesh;
            if (last != null) {
                mesh.restart(setup);
            }
            edition = new Edition(UUID.randomUUID().toString(), story, mesh, StoryWords.handler(story));
        }
        mistakes = List.of();
        return isNew;
    }

    /** The last story without mistakes plays on meanwhile. */
    void showMistakes(List<String> lines) {
        mistakes = lines;
    }

    synchronized void showOutline(StoryOutline next) {
        outline = next;
        outlines = outlines + 1;
    }

    public URI url() {
        return pages.url();
    }

    /** There is none before the first story. */
    public LocalMesh mesh() {
        return requireNonNull(edition).mesh;
    }

    @Override
    public synchronized void close() {
        pages.close();
        if (edition != null) {
            mesh().close();
        }
    }

    private @Nullable CompletionStage<Hooks.Response> answer(Hooks.Request request) {
        Edition now = edition;
        StoryOutline map = outline;
        return switch (request.path()) {
            case "/draft.json" ->
                json(new Draft(
                        now == null ? "" : now.id,
                        mistakes,
                        map == null ? 0 : map.warnings().size(),
                        outlines));
            case "/author/outline.json" -> json(map);
            case "/home.json" -> now == null ? null : json(pickHome(now.mesh, request));
            default -> now == null ? null : now.words.handle(request);
        };
    }

    /** Names a running mirror: the one that {@code ?mirror=} asks for, or else the next. */
    private URI pickHome(LocalMesh mesh, Hooks.Request request) {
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
        return mesh.url(home);
    }

    private static CompletionStage<Hooks.Response> json(@Nullable Object value) {
        return CompletableFuture.completedFuture(
                Hooks.Response.json(JsonMapper.shared().writeValueAsString(value)));
    }
}
