package dev.mirrorwarp.core.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class BurstSealerTest {
    private static final Secret SECRET = new Secret(new byte[32]);

    private final BurstSealer sealer = new BurstSealer(keys());

    @Test
    void twoPeersGetTheSameDatagramsWhereTheirBurstsAgreeAndEachOpensThem() throws DroppedDatagramException {
        sealer.beginFlush();
        List<byte[]> first = burst(1, "one", "two", "three", "repair");
        List<byte[]> second = burst(2, "one", "2", "three", "repair", "four");

        assertThat(second)
                .extracting(datagram -> datagram[PacketCipher.SLOT_OFFSET])
                .containsOnly((byte) 2);
        assertThat(first).extracting(BurstSealerTest::counterOf).containsExactly(1, 2, 3, 4);
        assertThat(second).extracting(BurstSealerTest::counterOf).containsExactly(1, 5, 3, 6, 7);
        assertThat(open(first)).containsExactly("one", "two", "three", "repair");
        assertThat(open(second)).containsExactly("one", "2", "three", "repair", "four");
    }

    @Test
    void aRepairInALaterFlushIsNoReplayButACopyIs() throws DroppedDatagramException {
        sealer.beginFlush();
        byte[] sent = burst(1, "one").get(0);
        sealer.beginFlush();
        byte[] repair = burst(1, "one").get(0);

        assertThat(open(List.of(sent, repair))).containsExactly("one", "one");
        assertThatThrownBy(() -> open(List.of(sent, sent))).isInstanceOf(DroppedDatagramException.class);
    }

    private List<byte[]> burst(int slot, String... packets) {
        List<byte[]> datagrams = new ArrayList<>();
        sealer.beginLink();
        for (String packet : packets) {
            sealer.send(
                    packet.equals("repair") ? null : new Range(packet.hashCode(), packet.hashCode()),
                    out -> out.text(packet),
                    new Peer("peer", ""),
                    slot,
                    (peer, datagram, length) -> datagrams.add(Arrays.copyOf(datagram, length)));
        }
        return datagrams;
    }

    private static List<String> open(List<byte[]> datagrams) throws DroppedDatagramException {
        PacketOpener opener = new PacketOpener(keys());
        List<String> packets = new ArrayList<>();
        for (byte[] datagram : datagrams) {
            packets.add(opener.open(datagram, datagram.length).text());
        }
        return packets;
    }

    private static int counterOf(byte[] datagram) {
        return datagram[PacketCipher.COUNTER_OFFSET];
    }

    private static PacketKeys keys() {
        return new PacketKeys(SECRET, Bytes.EMPTY);
    }
}
