package dev.mirrorwarp.core.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.health.BrokenInvariant;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.core.node.Listener;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.MalformedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** Replays its seeds and past findings, or with {@code JAZZER_FUZZ=1} looks for more: see docs/failures.md. */
class DatagramFuzzTest {
    private static final Secret SECRET = new Secret(Pair.SECRET.getBytes(UTF_8));

    /** Within so many steps, a pair founds its world, copies it and plays. */
    private static final int STEPS = 48;

    private static final int STEP_MILLIS = 50;

    static Stream<byte[]> datagrams() {
        return play(STEPS).sent.stream()
                .limit(12)
                .map(datagram -> datagram.bytes().toArray());
    }

    /** Whatever the bytes, the mirror goes on; and so it does if they are signed as a hello. */
    @MethodSource("datagrams")
    @FuzzTest(maxDuration = "1m")
    void datagram(byte[] bytes) {
        Mirror mirror = Pair.End.number(0).start(new Listener() {}, new Random(0));
        ByteWriter signed = new ByteWriter().u8(Hello.KIND);
        if (bytes.length > 17) {
            signed.raw(Bytes.copyOf(bytes).slice(1, bytes.length - 16));
        }
        signed.raw(Bytes.copyOf(SECRET.derive("hello").sign(signed)).slice(0, 16));

        mirror.receive(bytes, bytes.length, 0);
        mirror.receive(signed.toArray(), signed.length(), 0);

        mirror.flush(0, (to, datagram, length) -> assertThat(length).isLessThanOrEqualTo(Network.MAX_DATAGRAM_BYTES));
    }

    /** Real packets of each size, after a byte for its sender and the step in which it was sent. */
    static Stream<byte[]> packets() throws DroppedDatagramException {
        Pair pair = play(STEPS);
        Map<Integer, byte[]> packets = new TreeMap<>();
        for (Pair.Datagram datagram : pair.sent) {
            byte[] bytes = datagram.bytes().toArray();
            int from = datagram.from().equals("milan") ? 0 : 1;
            if (bytes[0] == PacketCipher.KIND && bytes.length > 70) {
                ByteReader packet = sessionOf(1 - from, pair).opener.open(bytes, bytes.length);
                int step = (int) (datagram.micros() / 1_000 / STEP_MILLIS);
                packets.putIfAbsent(
                        bytes.length / 8,
                        new ByteWriter()
                                .u8(2 * step + from)
                                .raw(packet.raw(packet.remaining()))
                                .toArray());
            }
        }
        return packets.values().stream();
    }

    /** A packet is malformed, or its frames mean the same once written again. */
    @MethodSource("packets")
    @FuzzTest(maxDuration = "1m")
    void frames(byte[] bytes) {
        List<Object> frames = new ArrayList<>();
        RoomNameReader rooms = new RoomNameReader();
        try {
            ByteReader in = new ByteReader(bytes, 0, Math.min(bytes.length, Frames.MAX_BYTES));
            in.u8();
            LinkStatus.read(in, StreamLabel.read(in));
            while (in.remaining() > 0) {
                Frame frame = Frames.read(in, 1, rooms);
                frames.add(frame instanceof EncodedEvent event ? decode(event) : frame);
            }
        } catch (MalformedException refused) {
            return;
        }
        for (Object frame : frames) {
            if (frame instanceof EventFrame whole) {
                ByteReader written = whole.write(new ByteWriter()).reader();
                assertThat(decode((EncodedEvent) Frames.read(written, 1, rooms)))
                        .isEqualTo(whole);
            } else if (frame instanceof Frame.Nack nack) {
                assertThat(Frames.read(Frames.encode(nack).reader(), 1, rooms)).isEqualTo(nack);
            }
        }
    }

    /**
     * Frames and control messages that are properly encrypted, at any moment of a pair's start. Mirrors trust each other, so a well-formed lie may
     * stop one; but only by a check that was meant to, and never by a stray exception or a hang.
     */
    @MethodSource("packets")
    @FuzzTest(maxDuration = "1m")
    void sealed(byte[] bytes) {
        if (bytes.length == 0) {
            return;
        }
        int from = bytes[0] & 1;
        Pair pair = play(Math.max(2, (bytes[0] & 0xFF) / 2 % STEPS));
        LinkSession session = sessionOf(from, pair);
        // Past every counter that has been used.
        byte[] datagram = new byte[bytes.length + PacketCipher.MAX_OVERHEAD_BYTES];
        pair.sent.forEach(each -> session.sealer.seal(new ByteWriter(), session.slot, datagram));
        int length = session.sealer.seal(
                new ByteWriter().raw(Bytes.copyOf(bytes).slice(1, bytes.length)), session.slot, datagram);
        Mirror mirror = pair.mirrors.get(1 - from);

        try {
            mirror.receive(datagram, length, pair.micros);
            assertThat(mirror.counters().get(Counter.DROPPED_FORGED)).isZero();
            pair.run(8 * STEP_MILLIS, STEP_MILLIS);
        } catch (BrokenInvariant | Halt stopped) {
            assertThat(stopped).hasNoCause();
        }
    }

    /** The link and the room must agree on where a frame ends, so the room may read on past it here. */
    private static EventFrame decode(EncodedEvent event) {
        ByteReader in = event.packet()
                .between(event.start(), event.end() + event.packet().remaining());
        EventFrame frame = EventFrame.read(in, 1, event.room());
        assertThat(in.position()).isEqualTo(event.end());
        assertThat(frame.event().stamp()).isEqualTo(event.stamp());
        return frame;
    }

    private static Pair play(int steps) {
        Pair pair = new Pair(Pair.End.number(0), Pair.End.number(1));
        for (int step = 0; step < steps; step++) {
            String text = step % 8 == 0 ? "x".repeat(1_100) : "hi";
            pair.mirrors
                    .get(step / 3 % 2)
                    .submit(new Command("lobby", new PlayerId("ada"), step + 1, new Pair.Say(text)), pair.micros);
            pair.muted = step == STEPS - 7 ? 1 : -1;
            pair.run(STEP_MILLIS, STEP_MILLIS);
        }
        pair.muted = -1;
        return pair;
    }

    /** A mirror's keys, worked out from the first hello of each. */
    private static LinkSession sessionOf(int mirror, Pair pair) {
        List<Hello> hellos = pair.sent.subList(0, 2).stream()
                .map(each -> Hello.read(
                        each.bytes().slice(2, each.bytes().length() - 16).reader()))
                .toList();
        return new LinkSession(hellos.get(1 - mirror), hellos.get(mirror).nonce(), SECRET.derive("session"), 0);
    }
}
