package dev.mirrorwarp.bench.wan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.bench.peers.Loopback;
import dev.mirrorwarp.sim.Route;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(10)
class LongLinkTest {
    @Test
    void aReplyToTheSourceCrossesTheLinkToo() throws IOException {
        try (LongLink link = new LongLink(Route.ofMicros(0));
                DatagramSocket caller = socket();
                DatagramSocket callee = socket()) {
            InetSocketAddress standIn = link.standInFor((InetSocketAddress) callee.getLocalSocketAddress());

            caller.send(new DatagramPacket(new byte[3], 3, standIn));
            callee.send(new DatagramPacket(new byte[5], 5, receive(callee).getSocketAddress()));

            assertThat(receive(caller).getSocketAddress()).isEqualTo(standIn);
            assertThat(link.bytes()).isEqualTo(8);
        }
    }

    private static DatagramSocket socket() throws IOException {
        DatagramSocket socket = new DatagramSocket(Loopback.ANY_PORT);
        socket.setSoTimeout(5_000);
        return socket;
    }

    private static DatagramPacket receive(DatagramSocket socket) throws IOException {
        DatagramPacket packet = new DatagramPacket(new byte[16], 16);
        socket.receive(packet);
        return packet;
    }
}
