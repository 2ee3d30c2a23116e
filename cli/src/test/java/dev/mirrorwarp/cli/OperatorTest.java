package dev.mirrorwarp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.cli.operate.HealthReport;
import dev.mirrorwarp.cli.serve.Launch;
import dev.mirrorwarp.core.cluster.Holdup;
import dev.mirrorwarp.server.MirrorServer;
import dev.mirrorwarp.server.admin.MirrorStatus;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(180)
class OperatorTest {
    private final List<MirrorServer> servers = new ArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        servers.forEach(MirrorServer::kill);
    }

    @Test
    void aMeshFromInitStartsTakesLoadAndIsHealthyUntilAMirrorDies() throws Exception {
        List<String> names = List.of("a", "b", "c");
        assertThat(Run.of(
                                "init",
                                folder.toString(),
                                "a=127.0.0.1",
                                "b=127.0.0.1",
                                "c=127.0.0.1",
                                "--no-tls",
                                "--guests")
                        .status())
                .isZero();
        Map<String, String> freePorts = new HashMap<>(Map.of("MIRRORWARP_LISTEN", "0", "MIRRORWARP_ADMIN_LISTEN", "0"));
        for (String name : names) {
            try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
                freePorts.put(
                        "MIRRORWARP_MIRRORS_" + name.toUpperCase(Locale.ROOT) + "_ADDRESS",
                        "127.0.0.1:" + socket.getLocalPort());
            }
        }
        names.forEach(name -> servers.add(Launch.start(folder.resolve(name + "/mirror.toml"), freePorts)));
        String[] status = Stream.concat(
                        Stream.of("status"),
                        servers.stream()
                                .map(server -> "127.0.0.1:"
                                        + server.adminAddress().orElseThrow().getPort()))
                .toArray(String[]::new);

        Run healthy = Run.of(status);
        for (; healthy.status() != 0; healthy = Run.of(status)) {
            Thread.sleep(200);
        }
        assertThat(healthy.out()).contains("hash of cut", "round trip", "Healthy.");

        String url = servers.get(0).pageUrl().toString();
        Run load = Run.of("load", url, "--bots=4", "--seconds=1", "--command=Enter={\"profile\":{\"colour\":3}}");
        assertThat(load.out()).contains("4 bots joined", "0 unanswered", "p99").doesNotContain("refused");
        assertThat(load.status()).isZero();
        assertThat(Run.of("load", url, "--bots=1", "--command=Dance").err()).contains("no command Dance", "Enter");
        assertThat(Run.of("load", url, "--bots=1", "--command=Enter={\"x\":1}").err())
                .contains("has the fields [profile]");

        servers.get(2).kill();
        Run unhealthy = Run.of(status);
        assertThat(unhealthy.status()).isEqualTo(1);
        assertThat(unhealthy.out()).contains("Unhealthy: " + status[3] + ": cannot connect");
    }

    @Test
    void initKeepsSecretsPrivateAndFreshAndOverwritesNothing() throws IOException {
        Path first = folder.resolve("first");
        Run.of("init", first.toString(), "milan=milan.example", "tokyo=tokyo.example");
        Run.of("init", folder.resolve("second").toString(), "milan=milan.example");
        Path secret = first.resolve("milan/mesh.secret");

        assertThat(Run.of("init", first.toString(), "milan=milan.example").err())
                .contains("overwrites nothing");

        assertThat(Files.readString(secret))
                .isEqualTo(Files.readString(first.resolve("tokyo/mesh.secret")))
                .isNotEqualTo(Files.readString(first.resolve("milan/admin.token")))
                .isNotEqualTo(Files.readString(folder.resolve("second/milan/mesh.secret")));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(secret)))
                .isEqualTo("rw-------");
    }

    @ParameterizedTest
    @ValueSource(strings = {"milan", "../up=host", "..=host", "a=host:7400", "a=https://host", "a=0.0.0.0", "b=again"})
    void initRefusesABadMirrorAndWritesNothing(String mirror) {
        assertThat(Run.of("init", folder.resolve("mesh").toString(), "b=host", mirror)
                        .status())
                .isEqualTo(2);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void statusOfOneMirrorIsNotHealthyWhileAnotherIsInTrouble() {
        List<MirrorStatus.Peer> members = List.of(new MirrorStatus.Peer("b", true, true, true, 1.0, 0.0));
        MirrorStatus a = new MirrorStatus(
                "a", "g", true, 1, "a", 8, 90.0, null, 0, 0, 0, 0, 0, Map.of(), members, Map.of(), List.of(),
                List.of());

        assertThat(new HealthReport(List.of(a), 500).problems())
                .singleElement()
                .asString()
                .startsWith("b has stuck effects");
    }

    @Test
    void aHoldupWithoutItsRoomStillNamesMirrors() {
        for (Holdup.Cause cause : Holdup.Cause.values()) {
            assertThat(new Holdup(cause, "a", "profile:ada").withoutRoom().describe())
                    .doesNotContain("room \"");
        }
        assertThat(new Holdup(Holdup.Cause.FULL_LINK, "a", "b").withoutRoom().describe())
                .isEqualTo("the link from a to b is full");
    }

    @Test
    void statusFindsDifferentHashesAndLag() {
        MirrorStatus a = new MirrorStatus(
                "a",
                "g",
                true,
                1,
                "a",
                8,
                90.0,
                null,
                0,
                0,
                0,
                0,
                0,
                Map.of(),
                List.of(),
                Map.of(7L, "x", 8L, "y"),
                List.of(),
                List.of());
        MirrorStatus b = new MirrorStatus(
                "b",
                "g",
                true,
                1,
                "a",
                7,
                900.0,
                new Holdup(Holdup.Cause.DISK, "b", ""),
                0,
                0,
                0,
                0,
                0,
                Map.of(),
                List.of(),
                Map.of(7L, "z"),
                List.of(),
                List.of());

        assertThat(new HealthReport(List.of(a, b), 500).problems())
                .containsExactly(
                        "b has a finality lag of 900.0 ms",
                        "finality is held up: the disk of b is slow",
                        "the hashes of cut 7 differ");
    }
}
