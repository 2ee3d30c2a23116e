package dev.mirrorwarp.sim;

import dev.mirrorwarp.core.store.Disk;
import dev.mirrorwarp.core.store.MemoryDisk;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** A disk on which a batch takes a while to become durable, and is lost if the power goes before that. */
final class SimulatedDisk implements Disk {
    private final VirtualTime time;
    private final Runnable onDurable;
    private final Queue<List<Write>> unsynced = new ArrayDeque<>();
    private MemoryDisk medium = new MemoryDisk();
    private long latencyMicros;
    private long written;

    SimulatedDisk(VirtualTime time, Runnable onDurable) {
        this.time = time;
        this.onDurable = onDurable;
    }

    void setLatencyMicros(long latencyMicros) {
        this.latencyMicros = latencyMicros;
    }

    /** Keeps some of the batches that were on their way, in order, and loses the rest. */
    void cutPower(Random random) {
        syncThrough(written - random.nextInt(unsynced.size() + 1));
        unsynced.clear();
    }

    void wipe() {
        medium = new MemoryDisk();
    }

    @Override
    public List<Item> read(Space space, Bytes from, @Nullable Bytes before, int limit) {
        return medium.read(space, from, before, limit);
    }

    @Override
    public long write(List<Write> batch) {
        unsynced.add(batch);
        long number = ++written;
        if (latencyMicros == 0) {
            sync();
        } else {
            time.after(latencyMicros, () -> {
                syncThrough(number);
                onDurable.run();
            });
        }
        return number;
    }

    @Override
    public long durable() {
        return written - unsynced.size();
    }

    @Override
    public void sync() {
        syncThrough(written);
    }

    private void syncThrough(long number) {
        while (durable() < number) {
            medium.write(unsynced.remove());
        }
    }
}
