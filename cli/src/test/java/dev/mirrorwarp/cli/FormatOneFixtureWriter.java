package dev.mirrorwarp.cli;

import static dev.mirrorwarp.cli.FormatOneFixture.ADA;
import static dev.mirrorwarp.cli.FormatOneFixture.BRAM;
import static dev.mirrorwarp.cli.FormatOneFixture.CELLAR;
import static dev.mirrorwarp.cli.FormatOneFixture.CHIYO;
import static dev.mirrorwarp.cli.FormatOneFixture.EXPORT;
import static dev.mirrorwarp.cli.FormatOneFixture.FACTS;
import static dev.mirrorwarp.cli.FormatOneFixture.FOLDER;
import static dev.mirrorwarp.cli.FormatOneFixture.HALL;
import static dev.mirrorwarp.cli.FormatOneFixture.NUMBERED;
import static dev.mirrorwarp.cli.FormatOneFixture.TOKYO;
import static dev.mirrorwarp.cli.GuildMesh.NAMES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Id;
import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.server.Backend.Outcome;
import dev.mirrorwarp.wire.client.Plan;
import dev.mirrorwarp.wire.client.Receipt.Fate;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Wrote the files that {@link FormatOneTest} opens. <b>It must be run at commit a6b3a5a</b>, the release whose formats they
 * pin. Check that out, copy in this class, {@link FormatOneFixture}, {@link Guild} and {@link GuildMesh}, and run:
 *
 * <pre>mvn -pl cli -am package -Dtest=FormatOneFixtureWriter -DwriteFixture=true -Dsurefire.failIfNoSpecifiedTests=false</pre>
 */
@Timeout(300)
@EnabledIfSystemProperty(named = "writeFixture", matches = "true")
class FormatOneFixtureWriter {
    /** Short, since a seat becomes away here by its client falling silent. */
    private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(1);

    @TempDir
    Path folder;

    private final Map<String, Object> facts = new ConcurrentSkipListMap<>();
    private final List<MirrorClient> connected = new ArrayList<>();
    private GuildMesh mesh;

    @AfterEach
    void stop() {
        mesh.close();
        connected.forEach(MirrorClient::close);
    }

    @Test
    void writeFixture() throws Exception {
        mesh = new GuildMesh(folder, IDLE_TIMEOUT, name -> Guild.withHandler(this::handleOnlyTheFirst));
        mesh.start(NAMES);
        assertThat(folder.resolve("a/format")).as("this must be run at a6b3a5a").hasContent("1");

        goThroughEpochs();
        fillRooms();
        playUntilKilled();

        store();
    }

    /** Raft takes a snapshot after 32 commits. One disk is replaced before that, and one in the log after it. */
    private void goThroughEpochs() throws Exception {
        replaceDisk("b");
        for (String name : List.of("c", "a", "b", "c", "a")) {
            mesh.server(name).close();
            mesh.startAgain(name);
        }
        replaceDisk("c");
    }

    private void replaceDisk(String name) throws Exception {
        mesh.server(name).close();
        Files.move(folder.resolve(name), folder.resolve(name + "-replaced"));
        mesh.startAgain(name);
    }

    private void fillRooms() throws Exception {
        MirrorClient ann = join("ann", mesh.planAt("a").room(HALL));
        for (int number = 0; number < 3; number++) {
            assertThat(ann.request(new Guild.Write(number)).get().fate()).isEqualTo(Fate.FINAL);
        }
        join("eve", mesh.planAt("b").room(HALL)).leave().get();
        assertThat(join("di", mesh.planAt("b")).room()).isEqualTo(NUMBERED);
        join("fay", mesh.planAt("c").room(TOKYO));

        apply(HALL, "ada", new Guild.Enlist(ADA));
        apply(HALL, "bram", new Guild.Enlist(new Guild.Hero(BRAM.name(), "Kyoto", BRAM.gear())));
        apply(HALL, "chiyo", new Guild.Enlist(CHIYO));
        apply(HALL, "dirk", new Guild.Enlist(new Guild.Hero("dirk", "Milan", BRAM.gear())));
        apply(NUMBERED, "ada", new Guild.Enlist(ADA));
        apply(TOKYO, "chiyo", new Guild.Enlist(CHIYO));

        assertThat(mesh.submit("b", HALL, "overdraft", new Guild.Grant(-50)).outcome())
                .isEqualTo(Outcome.REJECTED);
        assertThat(mesh.submit("c", HALL, "by zero", new Guild.Divide(0)).outcome())
                .isEqualTo(Outcome.FAILED);
        apply(HALL, "first grant", new Guild.Grant(100));
        apply(
                HALL,
                "far bell",
                new Guild.SetBell("far", true, Duration.ofDays(1).toMillis()));

        apply(HALL, "handled", new Guild.Announce("handled"));
        apply(HALL, "one", new Guild.Announce("one"));
        apply(TOKYO, "two", new Guild.Announce("two"));
        apply(NUMBERED, "three", new Guild.Announce("three"));
    }

    /** Timed so that Bo's grace period and the cellar's end just after the kill, and tests need not wait long for them. */
    private void playUntilKilled() throws Exception {
        joinAndFallSilent("bo", mesh.planAt("c").room(HALL));
        Thread.sleep(IDLE_TIMEOUT.toMillis());
        long start = System.nanoTime();
        apply(CELLAR, "ada", new Guild.Enlist(ADA));
        sleepUntil(start, Guild.GRACE.minusSeconds(6));
        joinAndFallSilent("cy", mesh.planAt("a"));
        sleepUntil(start, Guild.GRACE.minusSeconds(3));

        // The next ten cuts are too busy to be folded, so all that follows is stored only in cuts.
        apply(TOKYO, "ticking", new Guild.StartTicking());
        Map<String, Record> last = Map.of(
                "last grant", new Guild.Grant(11),
                "bram moves", new Guild.Enlist(BRAM),
                "dirk goes", new Guild.Dismiss("dirk"),
                "anonymous bell", new Guild.SetBell("anonymous", false, 2_000),
                "named bell", new Guild.SetBell("named", true, 2_100));
        Thread.sleep(200);
        assertThat(last.entrySet().stream()
                        .map(each -> mesh.server("a").backend().submit(HALL, each.getKey(), each.getValue()))
                        .toList())
                .allMatch(answer -> answer.join().outcome() == Outcome.APPLIED);
        // The disk hears that a cut is final just after the backend does.
        Thread.sleep(300);
        mesh.close();
    }

    private void store() throws Exception {
        for (String name : NAMES) {
            GuildMesh.copyDirectory(folder.resolve(name), FOLDER.resolve(name));
            assertThat(unfoldedCuts(name)).isGreaterThanOrEqualTo(3);
        }
        Files.write(FACTS, facts.entrySet().stream().map(Object::toString).toList());
        Run export = Run.of(
                "export",
                EXPORT.toString(),
                "--force",
                "--config",
                GuildMesh.configure(folder, "a").toString());
        assertThat(export.status()).as(export.err()).isZero();
        assertThat(Files.readString(EXPORT)).contains("last grant", CELLAR).doesNotContain("\"table\":\"rang\"");
    }

    private int unfoldedCuts(String name) throws SQLException {
        try (Connection database = DriverManager.getConnection(
                        "jdbc:sqlite:" + folder.resolve(name).resolve("world.db"));
                Statement statement = database.createStatement();
                ResultSet count = statement.executeQuery("SELECT count(*) FROM CUTS")) {
            return count.getInt(1);
        }
    }

    private void handleOnlyTheFirst(Guild.Announced effect, Id id, String room) {
        if (!effect.text().equals("handled")) {
            facts.put("first-unhandled-id", id);
            throw new IllegalStateException("this and later effects stay in the queue");
        }
    }

    private void apply(String room, String key, Record command) throws Exception {
        assertThat(mesh.submit("a", room, key, command).outcome()).isEqualTo(Outcome.APPLIED);
    }

    private MirrorClient join(String guest, Plan plan) throws Exception {
        MirrorClient client = MirrorClient.join(plan);
        connected.add(client);
        note(guest, client);
        return client;
    }

    /** Closing a client would give up its seat, so its threads are stopped instead. */
    private void joinAndFallSilent(String guest, Plan plan) throws Exception {
        ScheduledExecutorService threads = Executors.newScheduledThreadPool(2);
        note(
                guest,
                MirrorClient.joinAsync(
                                plan, HttpClient.newBuilder().executor(threads).build(), threads)
                        .get());
        threads.shutdownNow();
    }

    private void note(String guest, MirrorClient client) {
        facts.put(guest + ".player", client.player().name());
        facts.put(guest + ".token", client.token());
    }

    private static void sleepUntil(long startNanos, Duration after) throws InterruptedException {
        Thread.sleep(after.minusNanos(System.nanoTime() - startNanos).toMillis());
    }
}
