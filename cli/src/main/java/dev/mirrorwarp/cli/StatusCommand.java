package dev.mirrorwarp.cli;

import dev.mirrorwarp.cli.operate.FailureMessages;
import dev.mirrorwarp.cli.operate.HealthReport;
import dev.mirrorwarp.server.admin.MirrorStatus;
import dev.mirrorwarp.server.runtime.TextFiles;
import java.io.PrintWriter;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

@Command(
        name = "status",
        description = "Shows members, round trips, clock offsets, finality lag and hashes.",
        footer = "%nIt ends with status 1 if the mesh is not healthy. Name several mirrors to compare their hashes.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class StatusCommand implements Callable<Integer> {
    private static final long PATIENCE_SECONDS = 8;

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "ADMIN",
            defaultValue = "127.0.0.1:9400",
            description = "Mirrors' admin ports, as HOST:PORT or URLs. Default: ${DEFAULT-VALUE}.")
    private List<String> addresses;

    @Option(
            names = "--max-lag",
            paramLabel = "MS",
            description = "The most finality lag that is healthy. Default: 2000.")
    private double maxLagMs = 2_000;

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            description =
                    "Sends the admin token in this file to each ADMIN, to see the names of rooms in trouble, and why.")
    private @Nullable Path tokenFile;

    @Override
    public Integer call() {
        Bounds bounds = new Bounds(spec);
        bounds.between("--max-lag", maxLagMs, 1, 3_600_000);
        String token = tokenFile == null ? null : readToken(tokenFile, bounds);
        List<HttpRequest> requests = addresses.stream()
                .map(address -> request(address, token, bounds))
                .toList();
        HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        List<CompletableFuture<MirrorStatus>> answers = requests.stream()
                .map(request -> http.sendAsync(request, HttpResponse.BodyHandlers.ofString())
                        .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
                        .thenApply(this::parse))
                .toList();
        List<MirrorStatus> mirrors = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (int i = 0; i < answers.size(); i++) {
            try {
                mirrors.add(answers.get(i).join());
            } catch (CompletionException e) {
                problems.add(addresses.get(i) + ": "
                        + (e.getCause() instanceof TimeoutException
                                ? "no answer in time"
                                : FailureMessages.causeOf(e)));
            }
        }
        PrintWriter out = spec.commandLine().getOut();
        HealthReport health = new HealthReport(mirrors, maxLagMs);
        health.print(out);
        problems.addAll(health.problems());
        problems.forEach(problem -> out.println("Unhealthy: " + FailureMessages.printable(problem)));
        if (problems.isEmpty()) {
            out.println("Healthy.");
        }
        return problems.isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private static String readToken(Path file, Bounds bounds) {
        String token;
        try {
            token = TextFiles.read(file).strip();
        } catch (IllegalArgumentException e) {
            throw bounds.refuse("--token-file: " + e.getMessage());
        }
        if (!token.matches("\\p{Graph}{1,1024}")) {
            throw bounds.refuse("--token-file: " + file + " does not hold an admin token");
        }
        return token;
    }

    private static HttpRequest request(String address, @Nullable String token, Bounds bounds) {
        String url =
                address.contains("://") ? address : "http://" + (address.matches("\\d+") ? "127.0.0.1:" : "") + address;
        String root = url.replaceFirst("(/status)?/?$", "");
        try {
            return token == null
                    ? HttpRequest.newBuilder(URI.create(root + "/status")).build()
                    : HttpRequest.newBuilder(URI.create(root + "/v1/status"))
                            .header("Authorization", "Bearer " + token)
                            .POST(HttpRequest.BodyPublishers.ofString("{}"))
                            .build();
        } catch (IllegalArgumentException e) {
            throw bounds.refuse("an admin port is like 127.0.0.1:9400, not '" + address + "'");
        }
    }

    private MirrorStatus parse(HttpResponse<String> response) {
        if (response.statusCode() != 200) {
            throw new IllegalStateException("HTTP status " + response.statusCode()
                    + " (is it a running mirror's admin port" + (tokenFile == null ? "" : ", with that token") + "?)");
        }
        try {
            MirrorStatus status = JsonMapper.shared().readValue(response.body(), MirrorStatus.class);
            if (status != null
                    && Stream.of(
                                    status.name(),
                                    status.game(),
                                    status.quarantineCauses(),
                                    status.members(),
                                    status.hashes(),
                                    status.problems())
                            .allMatch(Objects::nonNull)) {
                return status;
            }
        } catch (JacksonException e) {
            // Something else listens there.
        }
        throw new IllegalStateException("the answer is not a mirror's status");
    }
}
