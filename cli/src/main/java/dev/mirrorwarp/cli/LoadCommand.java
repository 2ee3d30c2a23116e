package dev.mirrorwarp.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mirrorwarp.cli.operate.LoadRun;
import dev.mirrorwarp.cli.operate.LoadScript;
import dev.mirrorwarp.lab.input.InputException;
import dev.mirrorwarp.server.Member;
import dev.mirrorwarp.server.runtime.TextFiles;
import dev.mirrorwarp.wire.plain.UnfitException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "load",
        description = "Runs WebSocket bots against your mirrors, and reports latency.",
        sortOptions = false,
        footer = {
            "%nBots connect only to the mirrors named here. Their commands are real, in rooms named load-*.",
            "It ends with status 1 if a bot was lost, a command went unanswered, or none applied."
        })
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class LoadCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(arity = "1..*", paramLabel = "URL", description = "Mirrors, as players reach them.")
    private List<String> urls;

    @Option(names = "--bots", paramLabel = "N", description = "In all. Default: 50.")
    private int bots = 50;

    @Option(names = "--room-size", paramLabel = "N", description = "Bots in each room. Default: 8.")
    private int roomSize = 8;

    @Option(names = "--rate", paramLabel = "N", description = "Commands a second from each bot. Default: 10.")
    private double rate = 10;

    @Option(names = "--seconds", paramLabel = "N", description = "How long they send. Default: 10.")
    private double seconds = 10;

    @Option(
            names = "--first",
            paramLabel = "NAME[=JSON]",
            description = "A command that each bot sends once, at the start.")
    private List<String> first = new ArrayList<>();

    @Option(
            names = "--command",
            paramLabel = "NAME[=JSON]",
            description = "A command to send; fields that are left out are made up. Default: all the game's.")
    private List<String> commands = new ArrayList<>();

    @Option(
            names = "--tokens",
            paramLabel = "FILE",
            description = "A token for each bot, one on a line. Default: they are guests.")
    private @Nullable Path tokens;

    @Option(names = "--trust", paramLabel = "FILE", description = "Certificates to trust in place of Java's, in PEM.")
    private @Nullable Path trust;

    @Override
    public Integer call() throws InterruptedException {
        Bounds bounds = new Bounds(spec);
        LoadRun load;
        HttpClient.Builder http = HttpClient.newBuilder();
        try {
            List<URI> mirrors = urls.stream()
                    .map(url -> Member.socketUrl(URI.create(url)))
                    .distinct()
                    .toList();
            load = new LoadRun(
                    mirrors,
                    tokens((int) bounds.between("--bots", bots, mirrors.size(), 20_000)),
                    bounds.count("--room-size", roomSize, 20_000),
                    bounds.between("--rate", rate, 0.1, 1_000),
                    Duration.ofMillis(Math.round(1_000 * bounds.between("--seconds", seconds, 1, 3_600))),
                    new LoadScript(
                            first.stream().map(LoadScript.Step::parse).toList(),
                            commands.stream().map(LoadScript.Step::parse).toList()));
            if (trust != null) {
                http.sslContext(trusting(trust));
            }
        } catch (IllegalArgumentException e) {
            throw bounds.refuse(String.valueOf(e.getMessage()));
        }
        try {
            return load.run(http.build(), spec.commandLine().getOut()) ? ExitCode.OK : ExitCode.SOFTWARE;
        } catch (UnfitException e) {
            throw bounds.refuse(String.valueOf(e.getMessage()));
        }
    }

    private List<String> tokens(int count) {
        if (tokens == null) {
            return Collections.nCopies(count, "");
        }
        List<String> all = TextFiles.read(tokens)
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .distinct()
                .toList();
        if (all.size() < count) {
            throw new InputException(
                    tokens.toString(), "it has " + all.size() + " different tokens, for " + count + " bots");
        }
        return all.subList(0, count);
    }

    private static SSLContext trusting(Path file) {
        try {
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate certificate : CertificateFactory.getInstance("X.509")
                    .generateCertificates(
                            new ByteArrayInputStream(TextFiles.read(file).getBytes(UTF_8)))) {
                store.setCertificateEntry(String.valueOf(store.size()), certificate);
            }
            TrustManagerFactory managers = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            managers.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, managers.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new InputException(file.toString(), "it holds no certificates in PEM");
        }
    }
}
