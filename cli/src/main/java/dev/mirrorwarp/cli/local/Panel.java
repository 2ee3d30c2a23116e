package dev.mirrorwarp.cli.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.server.Hooks.Request;
import dev.mirrorwarp.server.Hooks.Response;
import java.io.UncheckedIOException;
import java.net.URI;
import java.security.MessageDigest;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Serves a local mesh's pages, and {@code /panel/panel.js}, with which any of them can show the mesh's charts and
 * controls.
 */
public final class Panel implements AutoCloseable {
    private static final int SAMPLE_MILLIS = 500;
    private static final String UPLOT = "META-INF/resources/webjars/uplot/1.6.30/dist/";

    private final LocalMesh mesh;
    private final List<Control> controls;
    /**
     * Guards against cross-site requests. The controls require this key, and only a page from the panel's own host and
     * port can read it.
     */
    private final String key = Tokens.fresh();

    private final PageServer server;
    private final ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();

    /**
     * Starts to serve, on loopback.
     *
     * @param port 0 for any free one
     * @param more answers requests that are not the panel's
     * @param pages adds the pages
     * @throws UncheckedIOException if the port cannot be opened
     */
    @SuppressWarnings("FutureReturnValueIgnored") // Sampling ends with the executor.
    public Panel(LocalMesh mesh, List<Control> controls, int port, Hooks.Handler more, Consumer<Hooks> pages) {
        this.mesh = mesh;
        this.controls = List.copyOf(controls);
        ClassLoader loader = Panel.class.getClassLoader();
        Hooks hooks = new Hooks()
                .pages("/panel/", loader, "dev/mirrorwarp/cli/local/panel/")
                .pages("/uplot/", loader, UPLOT)
                .http(request -> handle(request, more));
        pages.accept(hooks);
        server = new PageServer("panel", port, hooks);
        sampler.scheduleAtFixedRate(this::sample, SAMPLE_MILLIS, SAMPLE_MILLIS, TimeUnit.MILLISECONDS);
    }

    public URI url() {
        return server.url();
    }

    @Override
    public void close() {
        sampler.shutdownNow();
        server.close();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failure is a gap in the charts.
    private void sample() {
        for (int number = 0; number < LocalMesh.NAMES.size(); number++) {
            MirrorMonitor monitor = mesh.monitor(number);
            mesh.server(number).engine().call(monitor::measure).whenComplete((sample, failure) -> monitor.add(sample));
        }
    }

    private @Nullable CompletionStage<Response> handle(Request request, Hooks.Handler more) {
        return switch (request.method() + " " + request.path()) {
            case "GET /panel/state" ->
                CompletableFuture.completedFuture(Response.json(
                        JsonMapper.shared().writeValueAsString(PanelState.of(mesh, controls, key, SAMPLE_MILLIS))));
            case "POST /panel/control" -> CompletableFuture.completedFuture(obey(request.body(), this::control));
            // Stopping or starting a mirror blocks.
            case "POST /panel/fault" -> CompletableFuture.supplyAsync(() -> obey(request.body(), this::fault), sampler);
            default -> more.handle(request);
        };
    }

    private Response obey(String body, BiConsumer<String, String> action) {
        try {
            JsonNode order = JsonMapper.shared().readTree(body);
            if (!MessageDigest.isEqual(
                    key.getBytes(UTF_8), order.path("key").asString("").getBytes(UTF_8))) {
                return Response.text(403, "Only the panel's own page may use the controls.");
            }
            action.accept(order.path("name").asString(""), order.path("value").asString(""));
            return Response.text(200, "Done.");
        } catch (JacksonException e) {
            return Response.text(400, "the body is not JSON");
        } catch (IllegalArgumentException e) {
            return Response.text(400, String.valueOf(e.getMessage()));
        } catch (UncheckedIOException | IllegalStateException e) {
            return Response.text(500, String.valueOf(e.getMessage()));
        }
    }

    private void control(String name, String value) {
        controls.stream()
                .filter(control -> control.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no such control"))
                .setter()
                .accept(value);
    }

    private void fault(String mirror, String action) {
        int number = LocalMesh.NAMES.indexOf(mirror);
        if (number < 0) {
            throw new IllegalArgumentException("there is no such mirror");
        }
        switch (action) {
            case "kill" -> mesh.kill(number);
            case "revive" -> mesh.revive(number);
            case "cut off" -> mesh.setCutOff(number, true);
            case "reconnect" -> mesh.setCutOff(number, false);
            default -> throw new IllegalArgumentException("a mirror can be told to kill, revive, cut off or reconnect");
        }
    }
}
