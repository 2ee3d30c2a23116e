package dev.mirrorwarp.server.udp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.mirrorwarp.server.net.Transport;
import dev.mirrorwarp.wire.Bytes;
import io.netty.channel.EventLoopGroup;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class UdpPortTest {
    @ParameterizedTest
    @EnumSource
    void runsOfDatagramsArriveOneByOneAsTheyWereSent(Transport transport) throws InterruptedException {
        assumeTrue(transport == Transport.NIO || transport == Transport.best());
        EventLoopGroup loop = transport.newLoop("test");
        InetSocketAddress any = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        List<BlockingQueue<Bytes>> arrived = List.of(new LinkedBlockingQueue<>(), new LinkedBlockingQueue<>());
        try {
            List<UdpPort> ports = arrived.stream()
                    .map(queue -> new UdpPort(
                            transport,
                            loop,
                            any,
                            (datagram, length, sender) -> queue.add(Bytes.copyOf(Arrays.copyOf(datagram, length)))))
                    .toList();
            // More than one run holds, then a shorter one, a longer one, and another peer.
            List<Integer> lengths = new ArrayList<>(Collections.nCopies(56, 1_200));
            lengths.addAll(List.of(700, 700, 30, 700, 900, 900, 900, 900));
            Random random = new Random(1);
            List<byte[]> sent = lengths.stream().map(byte[]::new).toList();
            sent.forEach(random::nextBytes);
            int first = sent.size() - 2;

            loop.execute(() -> {
                for (int i = 0; i < sent.size(); i++) {
                    ports.get(0).send(ports.get(i < first ? 1 : 0).address(), sent.get(i), sent.get(i).length);
                }
                ports.get(0).flush();
            });

            for (int i = 0; i < sent.size(); i++) {
                assertThat(arrived.get(i < first ? 1 : 0).poll(30, TimeUnit.SECONDS))
                        .isEqualTo(Bytes.copyOf(sent.get(i)));
            }
        } finally {
            loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).await();
        }
    }
}
