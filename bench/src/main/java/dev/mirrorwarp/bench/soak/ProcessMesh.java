package dev.mirrorwarp.bench.soak;

import static dev.mirrorwarp.bench.soak.MirrorProcess.JSON;

import dev.mirrorwarp.bench.harness.ChildProcess;
import dev.mirrorwarp.bench.harness.TempFolder;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.harness.TrialMain;
import dev.mirrorwarp.bench.peers.DriverThreads;
import dev.mirrorwarp.bench.soak.MirrorProcess.Ports;
import dev.mirrorwarp.bench.soak.MirrorProcess.Sample;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;

/** Three {@link MirrorProcess}es that form a mesh. */
final class ProcessMesh implements AutoCloseable {
    private static final int TRIES = 30;

    private final TempFolder temp = new TempFolder();
    private final List<ChildProcess> mirrors = new ArrayList<>();
    private final List<Ports> ports = new ArrayList<>();

    ProcessMesh() throws IOException {
        Runtime.getRuntime().addShutdownHook(new Thread(temp::delete));
    }

    /** Returns once every mirror has a final cut. */
    void start() throws IOException, InterruptedException {
        Path meshFile = temp.resolve(MirrorProcess.MESH_FILE);
        String secret = UUID.randomUUID().toString();
        for (int number = 0; number < DriverThreads.NODES; number++) {
            List<String> arguments = List.of(temp.resolve("").toString(), "mirror-" + number, secret);
            ChildProcess mirror = new ChildProcess(TrialMain.java(List.of(), MirrorProcess.class, arguments));
            mirrors.add(mirror);
            ports.add(JSON.readValue(mirror.greeting(), Ports.class));
        }
        JSON.writeValue(meshFile, ports);
        for (ChildProcess mirror : mirrors) {
            mirror.ask();
        }
        await(sample -> !sample.hashesByCut().isEmpty(), "the mirrors never met");
    }

    List<Integer> playerPorts() {
        return ports.stream().map(Ports::players).toList();
    }

    Duration cpuTime() {
        return mirrors.stream().map(ChildProcess::cpuTime).reduce(Duration.ZERO, Duration::plus);
    }

    /** Samples each mirror, and checks that they agree. A cut's hash covers all before it, so one shared cut is enough. */
    List<Sample> sample() throws IOException {
        List<Sample> samples = ask();
        Set<Map.Entry<Long, Long>> shared =
                new HashSet<>(samples.get(0).hashesByCut().entrySet());
        Set<Long> cuts = new HashSet<>(samples.get(0).hashesByCut().keySet());
        for (Sample sample : samples) {
            shared.retainAll(sample.hashesByCut().entrySet());
            cuts.retainAll(sample.hashesByCut().keySet());
        }
        Trial.check(!cuts.isEmpty(), "a mirror is over a minute behind");
        Trial.check(shared.size() == cuts.size(), "the mirrors' hashes differ");
        return samples;
    }

    /** Waits until exactly this many commands are final on every mirror, with the same hashes. */
    void awaitFinal(long commands) throws IOException, InterruptedException {
        await(sample -> sample.finalCommands() == commands, "the mirrors lost or repeated commands");
        sample();
    }

    @Override
    public void close() throws IOException {
        try (temp) {
            for (ChildProcess mirror : mirrors) {
                mirror.stop();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void await(Predicate<Sample> holds, String otherwise) throws IOException, InterruptedException {
        for (int tries = 0; !ask().stream().allMatch(holds); tries++) {
            Trial.check(tries < TRIES, otherwise);
            Thread.sleep(1_000);
        }
    }

    private List<Sample> ask() throws IOException {
        List<Sample> samples = new ArrayList<>();
        for (ChildProcess mirror : mirrors) {
            samples.add(JSON.readValue(mirror.ask(), Sample.class));
        }
        return samples;
    }
}
