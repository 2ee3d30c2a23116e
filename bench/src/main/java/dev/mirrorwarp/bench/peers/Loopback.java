package dev.mirrorwarp.bench.peers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.stream.Stream;

/** Loopback addresses and buffers. The systems that we compare with use no other address. */
public final class Loopback {
    public static final String HOST = "127.0.0.1";

    @SuppressWarnings("AddressSelection") // A literal, so that it is IPv4 everywhere.
    public static final InetSocketAddress ANY_PORT = new InetSocketAddress(HOST, 0);

    private Loopback() {}

    /** How much of a receive buffer the system grants. A window beyond that would overrun it. */
    static int grantedBufferBytes(int asked) {
        try (DatagramSocket socket = new DatagramSocket(ANY_PORT)) {
            socket.setReceiveBufferSize(asked);
            return socket.getReceiveBufferSize();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Distinct addresses that were free a moment ago, for UDP and TCP. Peers must know each other's before they bind. */
    static List<InetSocketAddress> freeAddresses(int count) throws IOException {
        if (count == 0) {
            return List.of();
        }
        try (ServerSocket tcp = new ServerSocket(0, 1, ANY_PORT.getAddress());
                DatagramSocket udp = new DatagramSocket(tcp.getLocalSocketAddress())) {
            return Stream.concat(
                            Stream.of((InetSocketAddress) udp.getLocalSocketAddress()),
                            freeAddresses(count - 1).stream())
                    .toList();
        }
    }
}
