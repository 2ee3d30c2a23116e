package dev.mirrorwarp.core.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Address;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Guard;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Placeholder;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.MalformedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FramesTest {
    private static final int ORIGIN = 2;

    private static final Key KEY = new Key(Key.FIRST_GAME_TABLE, Bytes.copyOf(new byte[] {1, 2}));
    private static final Guard GUARD = new Guard(KEY, -1);

    static Stream<EventFrame> events() {
        List<Guard> guards = Arrays.asList(null, GUARD, new Guard(KEY, 7));
        List<EventFrame> events = new ArrayList<>();
        for (long base : new long[] {1, (1L << 32) - 1, Long.MAX_VALUE - 1}) {
            for (Guard guard : guards) {
                Event event = new Event(header(base + 1, "zoë", base, guard), 3, KEY.bytes());
                events.add(new EventFrame(event, null));
                for (Guard earlier : guards) {
                    events.add(new EventFrame(
                            event, new Placeholder(header(base, "zoë", 1, earlier), List.of(new Address(KEY, null)))));
                    events.add(new EventFrame(
                            event,
                            new Placeholder(
                                    header(1, "bo", base + 1, earlier),
                                    List.of(new Address(KEY, null), new Address(KEY, KEY.bytes())))));
                }
            }
        }
        return events.stream();
    }

    @Test
    void eventComesBackWithItsPredecessor() {
        assertThat(events())
                .allSatisfy(whole ->
                        assertThat(encode(whole)).map(FramesTest::decode).containsExactly(whole));
    }

    @Test
    void skimmingFindsWhatDecodingDoes() {
        RoomNameReader rooms = new RoomNameReader();
        ByteWriter packet = new ByteWriter();
        events().forEach(whole -> whole.write(packet));
        ByteReader in = packet.reader();

        List<EncodedEvent> skimmed = events().map(whole -> ((EncodedEvent) Frames.read(in, ORIGIN, rooms)).detached())
                .toList();
        Arrays.fill(packet.buffer(), (byte) 0);

        assertThat(in.remaining()).isZero();
        assertThat(skimmed).zipSatisfy(events().toList(), (encoded, whole) -> {
            assertThat(encoded.stamp()).isEqualTo(whole.event().stamp());
            assertThat(encoded.room()).isEqualTo("room");
            assertThat(encoded.type()).isEqualTo(whole.event().type());
            assertThat(encoded.superseded())
                    .isEqualTo(
                            whole.predecessor() == null
                                    ? EncodedEvent.NONE
                                    : whole.predecessor().stamp().sequence());
            assertThat(EventFrame.read(encoded.frame(), ORIGIN, encoded.room())).isEqualTo(whole);
        });
    }

    @Test
    void placeholderComesBack() {
        Frame.Hollow hollow =
                new Frame.Hollow(new Placeholder(header(9, "ada", 4, GUARD), List.of(new Address(KEY, null))));

        assertThat(read(Frames.encode(hollow))).isEqualTo(hollow);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void fullestRequestFitsAndComesBack(boolean payloads) {
        List<Range> ranges = LongStream.range(0, Frames.MAX_RANGES)
                .mapToObj(i -> new Range((2 * i + 1) << 56, (2 * i + 2) << 56))
                .toList();
        Frame.Nack nack = new Frame.Nack(ranges, payloads);

        assertThat(Frames.encode(nack).length()).isLessThanOrEqualTo(Frames.MAX_BYTES);
        assertThat(read(Frames.encode(nack))).isEqualTo(nack);
    }

    @Test
    void largeEventComesBackFromItsPartsInAnyOrder() {
        Random random = new Random(1);
        byte[] payload = new byte[64 * 1_024];
        random.nextBytes(payload);
        EventFrame whole =
                new EventFrame(new Event(header(Long.MAX_VALUE, "ada", 1, null), 0, Bytes.copyOf(payload)), null);
        List<Bytes> parts = new ArrayList<>(encode(whole));
        Collections.shuffle(parts, random);
        parts.add(1, parts.get(0));

        Reassembly reassembly = new Reassembly();
        List<Bytes> completed = parts.stream()
                .map(part -> reassembly.add((Frame.Part) read(part)))
                .filter(Objects::nonNull)
                .toList();

        assertThat(parts).allMatch(part -> part.length() <= Frames.MAX_BYTES);
        assertThat(completed).map(FramesTest::decode).containsExactly(whole);
    }

    @Test
    void frameCutShortIsMalformed() {
        events().map(whole -> encode(whole).get(0)).forEach(frame -> {
            for (int length = 0; length < frame.length(); length++) {
                Bytes start = frame.slice(0, length);
                assertThatThrownBy(() -> Frames.read(start.reader(), ORIGIN, new RoomNameReader()))
                        .isInstanceOf(MalformedException.class);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"empty", "long", "broken"})
    void aBadPlayerIsRefusedOnArrival(String fault) {
        byte[] name = switch (fault) {
            case "empty" -> new byte[0];
            case "long" -> new byte[PlayerId.MAX_LENGTH + 1];
            default -> new byte[] {'a', -1};
        };

        assertThatThrownBy(() -> read(eventOf(Bytes.copyOf(name)))).isInstanceOf(MalformedException.class);
    }

    @Test
    void aPlayerOfManyBytesButFewEnoughCharactersIsNot() {
        String name = "é".repeat(PlayerId.MAX_LENGTH);

        assertThat(decode(eventOf(Bytes.copyOf(name.getBytes(UTF_8))))
                        .event()
                        .header()
                        .player()
                        .name())
                .isEqualTo(name);
    }

    private static Bytes eventOf(Bytes player) {
        return new ByteWriter()
                .u8(Frames.EVENT)
                .u8(0)
                .unsigned(1)
                .unsigned(1)
                .unsigned(1)
                .text("room")
                .bytes(player)
                .unsigned(0)
                .bytes(player)
                .toBytes();
    }

    private static Header header(long sequenceAndMicros, String player, long number, Guard guard) {
        return new Header(
                new Stamp(sequenceAndMicros, ORIGIN, sequenceAndMicros),
                "room",
                new PlayerId(player),
                number,
                number % 2 == 0,
                number % 3 == 0,
                guard);
    }

    private static Frame read(Bytes bytes) {
        ByteReader in = bytes.reader();
        Frame frame = Frames.read(in, ORIGIN, new RoomNameReader());
        in.requireEnd();
        return frame;
    }

    private static EventFrame decode(Bytes bytes) {
        return EventFrame.read(((EncodedEvent) read(bytes)).frame(), ORIGIN, null);
    }

    private static List<Bytes> encode(EventFrame whole) {
        return Frames.split(
                whole.event().stamp().sequence(), whole.write(new ByteWriter()).toBytes());
    }
}
