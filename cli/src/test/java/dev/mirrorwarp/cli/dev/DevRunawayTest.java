package dev.mirrorwarp.cli.dev;

import static dev.mirrorwarp.cli.web.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.wire.client.Plan;
import dev.mirrorwarp.wire.client.Receipt.Fate;
import dev.mirrorwarp.wire.protocol.Refusal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(240)
class DevRunawayTest {
    record Point(double x, double y) {}

    record Move(Point to) {}

    private static final Move STAY = new Move(new Point(200, 200));
    private static final String MOVE_RULE = "world.put(POSITIONS, world.player(), move.to())";

    @TempDir
    Path folder;

    @Test
    void anEndlessRuleLeavesNoThreadAndTheMendedGamePlays() throws Exception {
        Scaffold.write(folder, Template.RACE, "1");
        Path rules = folder.resolve("src/main/java/game/Rules.java");
        String sound = Files.readString(rules);
        assertThat(sound).contains(MOVE_RULE);
        Files.writeString(rules, sound.replace(MOVE_RULE, "{ while (true) {} }"));

        try (DevServer devServer = new DevServer(new Project(folder, new Javac()), 0, news -> {})) {
            try (MirrorClient client = join(devServer)) {
                assertThat(client.request(STAY).get().refusal()).contains(Refusal.FAILED);
            }
            eventually(() -> assertThat(devServer.status().errors())
                    .singleElement()
                    .asString()
                    .matches("the rule for Move.* at Rules.java:[0-9]+"));
            while (isInTheGamesCode()) {
                Thread.sleep(50);
            }

            Files.writeString(rules, sound);
            devServer.refresh();

            assertThat(devServer.status().failure()).isEmpty();
            assertThat(devServer.status().errors()).isEmpty();
            try (MirrorClient client = join(devServer)) {
                assertThat(client.request(STAY).get().fate()).isEqualTo(Fate.FINAL);
            }
        }
    }

    @Test
    void anOnFinalHandlerThatNeverReturnsIsShownWithItsLine() throws Exception {
        Scaffold.write(folder, Template.RACE, "1");
        Path rules = folder.resolve("src/main/java/game/Rules.java");
        String source = Files.readString(rules)
                .replace(MOVE_RULE, "world.emit(Audience.room(), new Scored(world.player()))")
                .replace(
                        ".effect(Scored.class)",
                        ".onFinal(Scored.class, (scored, id, room) -> Thread.sleep(Long.MAX_VALUE))");
        Files.writeString(rules, source);
        long line = source.substring(0, source.indexOf(".onFinal")).lines().count();

        try (DevServer devServer = new DevServer(new Project(folder, new Javac()), 0, news -> {});
                MirrorClient client = join(devServer)) {
            assertThat(client.request(STAY).get().fate()).isEqualTo(Fate.FINAL);

            eventually(() -> assertThat(devServer.status().errors())
                    .singleElement()
                    .asString()
                    .startsWith("Rules.java:" + line + ": an onFinal handler")
                    .contains("has not returned"));
        }
    }

    private static MirrorClient join(DevServer devServer) throws Exception {
        return MirrorClient.join(Plan.at(devServer.mesh().url(0).toString()).room("lobby"));
    }

    private static boolean isInTheGamesCode() {
        return Thread.getAllStackTraces().values().stream()
                .flatMap(Stream::of)
                .anyMatch(frame -> frame.getClassName().equals("game.Rules"));
    }
}
