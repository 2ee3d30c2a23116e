package dev.mirrorwarp.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Table;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class ResubmissionTest {
    record Add() {}

    private static final Table<String, Integer> COUNT =
            Table.of("count", String.class, Integer.class).orElse(0);
    private static final Game GAME = Game.builder("count")
            .table(COUNT)
            .serverCommand(Add.class, (add, world) -> world.put(COUNT, "n", world.get(COUNT, "n") + 1))
            .build();

    private final List<DatagramSocket> relays = new ArrayList<>();
    private final List<MirrorServer> servers = Stream.of("a", "b", "c")
            .map(name -> MirrorServer.builder(GAME)
                    .name(name)
                    .inMemory()
                    .port(0)
                    .meshSecret("s".repeat(32))
                    .bind())
            .toList();
    private volatile boolean cut;

    @AfterEach
    void stop() {
        servers.forEach(MirrorServer::kill);
        relays.forEach(DatagramSocket::close);
    }

    @Test
    void aCommandThatIsLostWithItsMirrorsPlaceAppliesOnceTheMirrorIsBack() throws Exception {
        MirrorServer far = servers.get(2);
        for (MirrorServer from : servers) {
            List<Member> mesh = new ArrayList<>();
            for (MirrorServer to : servers) {
                mesh.add(from.equals(far) == to.equals(far) ? to.member() : relay(from.member(), to.member()));
            }
            from.start(mesh);
        }
        far.backend().submit("hall", "first", new Add()).get();

        cut = true;
        CompletableFuture<Backend.Answer> lost = far.backend().submit("hall", "lost", new Add());
        Backend near = servers.get(0).backend();
        near.submit("hall", "meanwhile", new Add()).get();
        assertThat(near.read("hall", state -> state.get(COUNT, "n")).get()).isEqualTo(2);
        assertThat(lost).isNotDone();
        cut = false;

        assertThat(lost.get().outcome()).isEqualTo(Backend.Outcome.APPLIED);
        assertThat(far.backend().read("hall", state -> state.get(COUNT, "n")).get())
                .isEqualTo(3);
    }

    private Member relay(Member from, Member to) throws IOException {
        DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());
        relays.add(socket);
        new Thread(() -> {
                    try {
                        while (true) {
                            DatagramPacket packet = new DatagramPacket(new byte[2_048], 2_048);
                            socket.receive(packet);
                            packet.setSocketAddress(
                                    (packet.getPort() == to.address().getPort() ? from : to).address());
                            if (!cut) {
                                socket.send(packet);
                            }
                        }
                    } catch (IOException closed) {
                        // The test is over.
                    }
                })
                .start();
        return to.via((InetSocketAddress) socket.getLocalSocketAddress());
    }
}
