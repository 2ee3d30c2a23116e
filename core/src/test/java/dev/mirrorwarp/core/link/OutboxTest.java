package dev.mirrorwarp.core.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Address;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Placeholder;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class OutboxTest {
    private static final List<Address> WRITES = List.of(new Address(new Key(Key.FIRST_GAME_TABLE, Bytes.EMPTY), null));

    @Test
    void eventsComeBackAcrossPages() {
        Random random = new Random(1);
        Outbox outbox = new Outbox();
        NavigableMap<Long, Event> kept = new TreeMap<>();
        long sequence = 0;

        for (int cut = 1; cut <= 30; cut++) {
            for (int left = new int[] {0, 1, 255, 256, 700}[random.nextInt(5)]; left > 0; left--) {
                Stamp stamp = new Stamp(Cuts.micros(cut) - left, 1, ++sequence);
                Event event = new Event(
                        new Header(stamp, "room", new PlayerId("ada"), sequence, true, false, null),
                        0,
                        Bytes.copyOf(new byte[random.nextInt(50)]));
                outbox.append(event, isOverwrite(sequence) ? WRITES : null);
                kept.put(sequence, event);
            }
            long finalCut = (long) cut - random.nextInt(2);
            outbox.dropThrough(finalCut);
            kept.values().removeIf(event -> event.stamp().cut() <= finalCut);

            assertThat(outbox.size()).isEqualTo(kept.size());
            assertThat(outbox.bytes())
                    .isEqualTo(kept.keySet().stream().mapToLong(outbox::length).sum());
            ByteWriter oneByOne = new ByteWriter();
            ByteWriter asRun = new ByteWriter();
            kept.keySet().forEach(number -> outbox.copy(number, oneByOne));
            outbox.copy(new Range(outbox.first(), outbox.last()), asRun);
            assertThat(asRun.toBytes()).isEqualTo(oneByOne.toBytes());
            kept.forEach((number, event) -> {
                EventFrame whole = EventFrame.read(outbox.frames(number).get(0).reader(), 1, null);
                Event successor = kept.get(number + 3);
                boolean superseded = isOverwrite(number)
                        && successor != null
                        && successor.stamp().cut() == event.stamp().cut();
                assertThat(whole.event()).isEqualTo(event);
                long end = outbox.lastFitting(number, 500);
                assertThat(outbox.bytesFrom(number) - outbox.bytesFrom(end + 1)).isLessThanOrEqualTo(500);
                assertThat(end == outbox.last() || outbox.bytesFrom(number) - outbox.bytesFrom(end + 2) > 500)
                        .isTrue();
                assertThat(outbox.isSuperseded(number)).isEqualTo(superseded);
                if (superseded) {
                    assertThat(outbox.placeholder(number)).isEqualTo(new Placeholder(event.header(), WRITES));
                }
            });
        }
    }

    private static boolean isOverwrite(long sequence) {
        return sequence % 3 == 0;
    }
}
