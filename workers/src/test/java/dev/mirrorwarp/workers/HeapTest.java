package dev.mirrorwarp.workers;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.Reference;
import org.junit.jupiter.api.Test;

class HeapTest {
    private static final int KEPT_BYTES = 32 << 20;

    @Test
    void whatOutlivesACollectionIsNotFree() {
        System.gc();
        long before = Heap.freeBytes();

        byte[] kept = new byte[KEPT_BYTES];
        try {
            System.gc();

            assertThat(before - Heap.freeBytes()).isBetween(KEPT_BYTES / 2L, 2L * KEPT_BYTES);
        } finally {
            Reference.reachabilityFence(kept);
        }
    }
}
