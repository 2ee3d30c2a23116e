package dev.mirrorwarp.bench.smallrooms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.mirrorwarp.bench.harness.ChildProcess;
import dev.mirrorwarp.bench.mesh.DurableMesh;
import dev.mirrorwarp.core.node.Listener;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Collections;
import java.util.function.UnaryOperator;

/** Durable mirrors, as a {@link ChildProcess} that greets with their ports. Its argument is their number. */
public final class WalkMirrors {
    private WalkMirrors() {}

    public static void main(String[] arguments) throws IOException {
        StepCounter counter = new StepCounter();
        try (DurableMesh mesh = new DurableMesh(
                WalkGame.counting(counter),
                Collections.nCopies(Integer.parseInt(arguments[0]), new Listener() {}),
                UnaryOperator.identity())) {
            System.out.println(mesh.servers().stream()
                    .map(server -> String.valueOf(server.address().getPort()))
                    .collect(joining(" ")));
            BufferedReader questions = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            while (questions.readLine() != null) {
                System.out.println(counter.total().toLine());
            }
        }
    }
}
