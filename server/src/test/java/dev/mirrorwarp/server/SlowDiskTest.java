package dev.mirrorwarp.server;

import static dev.mirrorwarp.server.Diary.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.event.Verdict;
import dev.mirrorwarp.core.link.Roster;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.core.node.Listener;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.core.node.Settings;
import dev.mirrorwarp.core.store.Disk;
import dev.mirrorwarp.core.store.MemoryDisk;
import dev.mirrorwarp.server.net.Transport;
import dev.mirrorwarp.server.runtime.MirrorDriver;
import dev.mirrorwarp.wire.Bytes;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class SlowDiskTest {
    record Fill(int page) {}

    private static final int PAGES = 80;
    private static final int PAGE_ROWS = 512;
    private static final Table<Integer, String> ROWS = Table.of("rows", Integer.class, String.class);
    private static final Game GAME = Game.builder("rows")
            .table(ROWS)
            .command(
                    Fill.class,
                    (fill, world) -> IntStream.range(0, PAGE_ROWS)
                            .forEach(row -> world.put(ROWS, fill.page() * PAGE_ROWS + row, "x".repeat(200))))
            .build();

    /** While it is stalled, only a sync makes anything durable. */
    private static final class StalledDisk implements Disk {
        final Disk medium = new MemoryDisk();
        final AtomicLong synced = new AtomicLong();
        volatile boolean stalled = true;

        @Override
        public List<Item> read(Space space, Bytes from, Bytes before, int limit) {
            return medium.read(space, from, before, limit);
        }

        @Override
        public long write(List<Write> batch) {
            return medium.write(batch);
        }

        @Override
        public long durable() {
            return stalled ? synced.get() : medium.durable();
        }

        @Override
        public void sync() {
            synced.set(medium.durable());
        }

        long queued() {
            return medium.durable() - durable();
        }
    }

    @Test
    void copyOfTheWorldWaitsForTheJoinersDisk() throws InterruptedException {
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        try (MirrorDriver donor = new MirrorDriver(Transport.best(), anyPort);
                MirrorDriver joiner = new MirrorDriver(Transport.best(), anyPort)) {
            Map<String, InetSocketAddress> addresses = Map.of("a", donor.address(), "b", joiner.address());
            start(donor, new Roster(List.of("a"), 0), new MemoryDisk(), addresses);
            for (int page = 0; page < PAGES; page++) {
                Command fill = new Command("room", new PlayerId("ann"), page + 1, new Fill(page));
                await(() -> donor.submit(fill).join() == Verdict.ACCEPTED);
            }
            await(() -> holdsAll(donor));
            StalledDisk disk = new StalledDisk();

            start(joiner, new Roster(List.of("a", "b"), 1), disk, addresses);

            await(() -> disk.queued() > 32);
            Thread.sleep(1_500);
            assertThat(disk.queued()).isLessThan(50);
            disk.stalled = false;
            await(() -> holdsAll(joiner));
        }
    }

    private static boolean holdsAll(MirrorDriver server) {
        return server.call(mirror -> mirror.isServing()
                        && mirror.read("room", state -> state.scan(ROWS)).size() == PAGES * PAGE_ROWS)
                .join();
    }

    private static void start(MirrorDriver server, Roster roster, Disk disk, Map<String, InetSocketAddress> addresses) {
        Mirror.Setup setup =
                new Mirror.Setup(GAME, roster, new Secret(new byte[32]), Settings.DEFAULT, disk, new Listener() {});
        server.start((entropy, now) -> new Mirror(setup, entropy, now), addresses, MirrorDriver.monotonicClock());
    }
}
