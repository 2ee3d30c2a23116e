package dev.mirrorwarp.core.room.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Stamp;
import java.util.List;
import java.util.NavigableSet;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StampOrderTest {
    private static Entry entry(Random random, long micros) {
        return new Entry(new Stamp(micros + random.nextInt(4), random.nextInt(20), random.nextLong()), Key.ROOM_HEALTH);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void queueGivesTheOldestWhateverTheOrderOfArrival(long seed) {
        Random random = new Random(seed);
        StampQueue queue = new StampQueue();
        Queue<Entry> expected = new PriorityQueue<>();

        for (int step = 0; step < 5_000; step++) {
            if (expected.isEmpty() || random.nextInt(5) < 3) {
                Entry entry = entry(random, step / 10);
                queue.add(entry);
                expected.add(entry);
            } else {
                assertThat(queue.remove()).isSameAs(expected.remove());
            }
            assertThat(queue.peek()).isSameAs(expected.peek());
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void listStaysInOrderThroughInsertionsRemovalsAndDrops(long seed) {
        Random random = new Random(seed);
        StampList<Entry> list = new StampList<>();
        NavigableSet<Entry> expected = new TreeSet<>();

        for (int step = 0; step < 2_000; step++) {
            Entry entry = entry(random, step / 10);
            assertThat(list.countBefore(entry.stamp()))
                    .isEqualTo(expected.headSet(entry).size());
            assertThat(list.hasAfter(entry.stamp())).isEqualTo(expected.higher(entry) != null);
            if (step % 50 == 0) {
                list.dropBefore(entry.stamp());
                expected.headSet(entry).clear();
            } else if (step % 3 == 0 && expected.lower(entry) != null) {
                list.remove(expected.lower(entry));
                expected.remove(expected.lower(entry));
            } else {
                list.add(entry);
                expected.add(entry);
            }
            assertThat(IntStream.range(0, list.size()).mapToObj(list::get).toList())
                    .isEqualTo(List.copyOf(expected));
        }
    }
}
