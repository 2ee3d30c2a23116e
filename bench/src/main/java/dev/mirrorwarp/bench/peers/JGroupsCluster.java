package dev.mirrorwarp.bench.peers;

import dev.mirrorwarp.bench.harness.Trial;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jgroups.BytesMessage;
import org.jgroups.JChannel;
import org.jgroups.Message;
import org.jgroups.Receiver;
import org.jgroups.protocols.PerDestinationBundler;
import org.jgroups.protocols.SEQUENCER;
import org.jgroups.protocols.TCPPING;
import org.jgroups.protocols.TP;
import org.jgroups.protocols.UDP;
import org.jgroups.protocols.UNICAST3;
import org.jgroups.protocols.pbcast.GMS;
import org.jgroups.protocols.pbcast.NAKACK2;
import org.jgroups.protocols.pbcast.STABLE;
import org.jgroups.stack.Protocol;

/**
 * Three members of a JGroups group, on UDP. They never multicast, and find each other from a list. The stack has no failure
 * detection or flow control, so the caller must bound what is in flight.
 */
public final class JGroupsCluster implements AutoCloseable {
    private static final int SOCKET_BUFFER_BYTES = 4 << 20;
    private static final long JOIN_MILLIS = 700;

    /**
     * How many times a sender that falls quiet announces its last message. Nothing else would reveal that message's
     * loss.
     */
    private static final int TAIL_PROBES = 10;

    /** FIFO keeps each sender's order. TOTAL has all members deliver in one order. */
    public enum Order {
        FIFO,
        TOTAL
    }

    /**
     * What suits one link and load.
     *
     * @param bundleBytes the most that is bundled into a datagram
     * @param retransmit how often a receiver asks for what it lacks
     */
    public record Tuning(Order order, int bundleBytes, Duration retransmit) {}

    /** Takes a member's messages, its own included. Those of different senders may come at once, unless the order is total. */
    public interface Inbox {
        void accept(int node, ByteBuffer message);
    }

    private final List<JChannel> channels = new ArrayList<>();

    /**
     * Starts the members, and waits until each sees the others.
     *
     * @param via gives the address at which the others reach a member's socket
     */
    public JGroupsCluster(Tuning tuning, UnaryOperator<InetSocketAddress> via, Inbox inbox) throws Exception {
        List<InetSocketAddress> sockets = Loopback.freeAddresses(DriverThreads.NODES);
        List<InetSocketAddress> advertised = sockets.stream().map(via).toList();
        for (int node = 0; node < DriverThreads.NODES; node++) {
            TP transport = transport(tuning, sockets.get(node), advertised.get(node));
            JChannel channel = new JChannel(stack(tuning, transport, advertised))
                    .name("node-" + node)
                    .receiver(receiver(node, inbox));
            channels.add(channel);
            requireLoopback(transport);
            channel.connect("bench");
        }
        DriverThreads.await(
                () -> channels.stream().allMatch(channel -> channel.getView().size() == DriverThreads.NODES),
                "JGroups formed no group");
    }

    /** Sends to all members. */
    public void send(int node, byte[] message) throws Exception {
        channels.get(node).send(new BytesMessage(null, message));
    }

    @Override
    public void close() {
        // Close the coordinator last, so that the others need not elect a new one.
        for (int node = channels.size() - 1; node >= 0; node--) {
            channels.get(node).close();
        }
    }

    private static void requireLoopback(TP transport) {
        Trial.check(
                Loopback.ANY_PORT.getAddress().equals(transport.getBindAddress())
                        && !transport.supportsMulticasting()
                        && !transport.getDiagnosticsHandler().isEnabled(),
                "JGroups would send beyond loopback");
    }

    private static TP transport(Tuning tuning, InetSocketAddress socket, InetSocketAddress advertised) {
        Trial.check(advertised.getAddress().isLoopbackAddress(), "JGroups would send beyond loopback");
        TP transport = new UDP()
                .ipMcast(false)
                .setUcastSendBufSize(SOCKET_BUFFER_BYTES)
                .setUcastRecvBufSize(SOCKET_BUFFER_BYTES)
                .setBundler(new PerDestinationBundler().setMaxSize(tuning.bundleBytes))
                .setBindAddress(socket.getAddress())
                .setBindPort(socket.getPort())
                .setPortRange(0)
                .setExternalAddr(advertised.getAddress())
                .setExternalPort(advertised.getPort());
        transport.getMessageStats().enable(false);
        return transport;
    }

    private static List<Protocol> stack(Tuning tuning, TP transport, List<InetSocketAddress> members) {
        long retransmitMillis = tuning.retransmit.toMillis();
        List<Protocol> stack = new ArrayList<>(List.of(
                transport,
                new TCPPING().portRange(0).initialHosts(members),
                new NAKACK2()
                        .useMcastXmit(false)
                        .setXmitInterval(retransmitMillis)
                        .setResendLastSeqnoMaxTimes(TAIL_PROBES)
                        // On a long link, a new member's messages arrive before the view that lists it. That is not
                        // worth a log line.
                        .logDiscardMessages(false),
                new UNICAST3().setXmitInterval(retransmitMillis),
                new STABLE(),
                new GMS().printLocalAddress(false).setJoinTimeout(JOIN_MILLIS)));
        if (tuning.order == Order.TOTAL) {
            stack.add(new SEQUENCER());
        }
        // Statistics cost a sixth of its throughput.
        stack.forEach(protocol -> protocol.enableStats(false));
        return stack;
    }

    private static Receiver receiver(int node, Inbox inbox) {
        return new Receiver() {
            @Override
            public void receive(Message message) {
                inbox.accept(node, ByteBuffer.wrap(message.getArray(), message.getOffset(), message.getLength()));
            }
        };
    }
}
