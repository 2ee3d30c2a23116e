package dev.mirrorwarp.sim.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.sim.Simulation;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class TrigonometryTest {
    @Test
    @Timeout(120)
    void strictMathHashesAlikeInterpretedAndCompiled() throws IOException {
        Process interpreted = java("-Xint");
        Process compiled = java(
                "-Xcomp",
                "-XX:-TieredCompilation",
                "-XX:CompileCommand=quiet",
                "-XX:CompileCommand=compileonly,*Orbit::turn");
        try {
            String here = Orbit.hash(1);

            assertThat(outputOf(interpreted)).isEqualTo(here);
            assertThat(outputOf(compiled)).isEqualTo(here);
            assertThat(Orbit.hash(2)).isNotEqualTo(here);
        } finally {
            interpreted.destroyForcibly();
            compiled.destroyForcibly();
        }
    }

    private static Process java(String... options) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(options));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Orbit.class.getName()));
        return new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    private static String outputOf(Process process) throws IOException {
        return new String(process.getInputStream().readAllBytes(), UTF_8);
    }

    /** A chaotic game: a difference in any result's last bit grows until it shows. */
    static final class Orbit {
        record Turn(double by) {}

        private static final Table<Integer, Double> ANGLE =
                Table.of("angle", Integer.class, Double.class).orElse(0.0);

        private Orbit() {}

        public static void main(String[] args) {
            System.out.print(hash(1));
        }

        static String hash(double by) {
            Game game = Game.builder("orbit")
                    .table(ANGLE)
                    .command(Turn.class, Orbit::turn)
                    .build();
            Witness witness = new Witness();
            Simulation simulation = Simulation.of(game, List.of("A"))
                    .listeners(mirror -> witness)
                    .build();
            simulation.runUntilInSync(Duration.ofSeconds(1));
            for (int number = 1; number <= 20; number++) {
                simulation.mirror(0).submit(new Command("room", new PlayerId("ada"), number, new Turn(by)));
            }
            simulation.runUntil(() -> !witness.cuts.isEmpty(), Duration.ofSeconds(1));
            return Long.toHexString(witness.cuts.get(0).hash());
        }

        private static void turn(Turn turn, World world) {
            double angle = world.get(ANGLE, 0);
            for (int i = 0; i < 100; i++) {
                angle = 100 * StrictMath.sin(angle + turn.by())
                        + StrictMath.atan2(StrictMath.cos(angle), StrictMath.tan(angle));
            }
            world.put(ANGLE, 0, angle);
        }
    }
}
