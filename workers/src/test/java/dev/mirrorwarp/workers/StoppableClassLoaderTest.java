package dev.mirrorwarp.workers;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here calls {@code Thread.stop}, so only a checkpoint can end these threads. */
@Timeout(60)
public class StoppableClassLoaderTest {
    /** Says that it has begun, and then runs until the test is over. */
    public interface Endless extends BiConsumer<CountDownLatch, AtomicBoolean> {}

    public static final class Loop implements Endless {
        @Override
        public void accept(CountDownLatch begun, AtomicBoolean over) {
            while (!over.get()) {
                begun.countDown();
            }
        }
    }

    public static final class LoopThatCatchesAll implements Endless {
        @Override
        public void accept(CountDownLatch begun, AtomicBoolean over) {
            while (!over.get()) {
                try {
                    while (!over.get()) {
                        begun.countDown();
                    }
                } catch (Throwable caught) {
                    begun.countDown();
                }
            }
        }
    }

    public static final class BranchingWithoutALoop implements Endless {
        @Override
        public void accept(CountDownLatch begun, AtomicBoolean over) {
            begun.countDown();
            branch(100, over);
        }

        private static void branch(int depth, AtomicBoolean over) {
            if (depth > 0 && !over.get()) {
                branch(depth - 1, over);
                branch(depth - 1, over);
            }
        }
    }

    private final AtomicBoolean over = new AtomicBoolean();

    @AfterEach
    void endTheThreads() {
        over.set(true);
    }

    @ParameterizedTest
    @ValueSource(classes = {Loop.class, LoopThatCatchesAll.class, BranchingWithoutALoop.class})
    void anAbandonedThreadEndsAtACheckpoint(Class<?> code) throws Exception {
        try (StoppableClassLoader loader = loaderOf(code)) {
            assertThat(endsWhenAbandoned(start(loader, code))).isTrue();
        }
    }

    @Test
    void anotherThreadInTheSameCodeRunsOn() throws Exception {
        try (StoppableClassLoader loader = loaderOf(Loop.class)) {
            RoomThread wanted = start(loader, Loop.class);

            assertThat(endsWhenAbandoned(start(loader, Loop.class))).isTrue();

            wanted.join(200);
            assertThat(wanted.isAlive()).isTrue();
        }
    }

    private RoomThread start(ClassLoader loader, Class<?> code) throws Exception {
        Class<?> loaded = loader.loadClass(code.getName());
        assertThat(loaded.getClassLoader()).isSameAs(loader);
        Endless endless = (Endless) loaded.getConstructor().newInstance();
        CountDownLatch begun = new CountDownLatch(1);
        RoomThread thread = new RoomThread("room", () -> endless.accept(begun, over));
        thread.start();
        begun.await();
        // Time for the JVM to compile the code, which takes the checkpoints out until they are armed.
        Thread.sleep(300);
        return thread;
    }

    private static boolean endsWhenAbandoned(RoomThread thread) throws InterruptedException {
        thread.abandon();
        thread.join(20_000);
        Checkpoint.disarm(thread);
        return !thread.isAlive();
    }

    /** Its parent lacks the class, as a server lacks those of a game's jar. */
    private static StoppableClassLoader loaderOf(Class<?> code) {
        ClassLoader parent = new ClassLoader(code.getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                if (name.equals(code.getName())) {
                    throw new ClassNotFoundException(name);
                }
                return super.loadClass(name, resolve);
            }
        };
        return new StoppableClassLoader(
                new URL[] {code.getProtectionDomain().getCodeSource().getLocation()}, parent);
    }
}
