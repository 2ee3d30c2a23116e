package dev.mirrorwarp.bench;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.bench.crowd.CrowdStudy;
import dev.mirrorwarp.bench.harness.Harness;
import dev.mirrorwarp.bench.harness.Study;
import dev.mirrorwarp.bench.lastmile.LastMileStudy;
import dev.mirrorwarp.bench.link.LinkStudy;
import dev.mirrorwarp.bench.manyrooms.ManyRoomsStudy;
import dev.mirrorwarp.bench.messages.MessageTrial;
import dev.mirrorwarp.bench.micro.MicroStudy;
import dev.mirrorwarp.bench.mirror.MirrorStudy;
import dev.mirrorwarp.bench.physics.PhysicsStudy;
import dev.mirrorwarp.bench.physics.RecordingStudy;
import dev.mirrorwarp.bench.reflection.ReflectionTrial;
import dev.mirrorwarp.bench.room.RoomStudy;
import dev.mirrorwarp.bench.scale.IdleMirrors;
import dev.mirrorwarp.bench.scale.OverloadedMirrors;
import dev.mirrorwarp.bench.scale.ScaleStudy;
import dev.mirrorwarp.bench.smallrooms.SmallRoomsStudy;
import dev.mirrorwarp.bench.soak.SoakStudy;
import dev.mirrorwarp.bench.wan.WanStudy;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command behind {@code bench/run}. */
@Command(
        name = "bench/run",
        description =
                "Runs Mirrorwarp and its peers in turn on loopback. It fails if any loses an event. The first run downloads the peers.")
public final class Bench implements Callable<Integer> {
    private static final String STANDARD_OUTPUT = "-";
    private static final List<String> QUICK = List.of("link", "mirror", "wan", "room", "smallrooms", "crowd");

    /** It takes an hour by itself. */
    private static final String ONLY_IF_NAMED = "soak";

    private static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return new Bench().studies().keySet().iterator();
        }
    }

    @Option(
            names = "--quick",
            description =
                    "Shorter and fewer rounds, and unless others are named only the studies with peers, and the crowd: about ten minutes.")
    private boolean quick;

    @Option(
            names = "--json",
            paramLabel = "FILE",
            arity = "0..1",
            fallbackValue = STANDARD_OUTPUT,
            description =
                    "Also write the figures to this file. Without one, print them at the end, and all else on standard error.")
    private @Nullable Path json;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    @SuppressWarnings("UnusedVariable") // Picocli acts on it.
    private boolean help;

    @Parameters(
            paramLabel = "STUDY",
            completionCandidates = Names.class,
            description = "Run only these: ${COMPLETION-CANDIDATES}.")
    private List<String> chosen = List.of();

    @Mixin
    private final PhysicsStudy physics = new PhysicsStudy();

    @Mixin
    private final SoakStudy soak = new SoakStudy();

    @Spec
    private @Nullable CommandSpec spec;

    private Bench() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench()).execute(arguments));
    }

    private Map<String, Study> studies() {
        Map<String, Study> studies = new LinkedHashMap<>();
        studies.put("link", new LinkStudy());
        studies.put("mirror", new MirrorStudy());
        studies.put("wan", new WanStudy());
        studies.put("room", new RoomStudy());
        studies.put("smallrooms", new SmallRoomsStudy(1_000));
        studies.put("crowd", new CrowdStudy());
        studies.put("scale", new ScaleStudy());
        studies.put("rooms", new ManyRoomsStudy(1_000_000));
        studies.put("messages", MessageTrial::study);
        studies.put("physics", physics);
        studies.put("recording", new RecordingStudy());
        studies.put("lastmile", new LastMileStudy());
        studies.put("idle", IdleMirrors::study);
        studies.put("overload", OverloadedMirrors::study);
        studies.put("reflection", ReflectionTrial::study);
        studies.put("micro", new MicroStudy());
        studies.put(ONLY_IF_NAMED, soak);
        return studies;
    }

    @Override
    public Integer call() throws IOException {
        Map<String, Study> studies = studies();
        for (String name : chosen) {
            refuseUnless(studies.containsKey(name), "unknown study '" + name + "'");
        }
        boolean printsJson = Path.of(STANDARD_OUTPUT).equals(json);
        Path file = printsJson ? null : json;
        // Check the path now. After the run, a failure to write would lose the results.
        refuseUnless(file == null || canWrite(file.toAbsolutePath()), "cannot write to " + file);
        // Otherwise "--json rooms" would run every study, and write a file of that name.
        refuseUnless(file == null || !studies.containsKey(file.toString()), "name the studies before --json");

        PrintStream standardOutput = System.out;
        if (printsJson) {
            // Libraries print too.
            System.setOut(System.err);
        }
        Harness harness = new Harness(quick, System.out);
        List<String> names = new ArrayList<>(!chosen.isEmpty() ? chosen : quick ? QUICK : studies.keySet());
        if (chosen.isEmpty()) {
            names.remove(ONLY_IF_NAMED);
        }
        names.removeIf(name -> !harness.attempt(name, requireNonNull(studies.get(name))::prepare));
        for (String name : names) {
            harness.attempt(name, () -> requireNonNull(studies.get(name)).run(harness));
            if (file != null) {
                Files.writeString(file, harness.json());
            }
        }
        harness.printVerdicts();
        if (printsJson) {
            standardOutput.println(harness.json());
        }
        return harness.hasFailures() ? 1 : 0;
    }

    private static boolean canWrite(Path file) {
        return Files.exists(file)
                ? !Files.isDirectory(file) && Files.isWritable(file)
                : Files.isWritable(requireNonNull(file.getParent()));
    }

    private void refuseUnless(boolean holds, String reason) {
        if (!holds) {
            throw new ParameterException(requireNonNull(spec).commandLine(), reason);
        }
    }
}
