package dev.mirrorwarp.cli.architecture;

import java.io.File;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.Selector;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.slf4j.LoggerFactory;

/** Code that breaks the rules on purpose, once in each method. It never runs. */
final class Offenders {
    private Offenders() {}

    static final class Io {
        Object file() {
            return new File("x");
        }

        Object socket() {
            return new Socket();
        }

        Object path() {
            return Path.of("x");
        }

        Object channel() throws IOException {
            return Selector.open();
        }

        void print() {
            System.out.println("x");
        }

        void trace(Exception e) {
            e.printStackTrace();
        }

        Object log() {
            return LoggerFactory.getLogger("x");
        }

        Object environment() {
            return System.getenv("x");
        }
    }

    static final class Threads {
        Object thread(Runnable task) {
            return new Thread(task);
        }

        Object concurrent() {
            return new ConcurrentHashMap<String, String>();
        }

        Object parallelStream(List<String> list) {
            return list.parallelStream().toList();
        }

        int parallel() {
            return IntStream.range(0, 9).parallel().sum();
        }
    }

    static final class Time {
        long millis() {
            return System.currentTimeMillis();
        }

        LongSupplier reference() {
            return System::nanoTime;
        }

        LongSupplier lambda() {
            return () -> System.nanoTime() / 1000;
        }

        Object now() {
            return Instant.now();
        }

        Object clock() {
            return Clock.systemUTC();
        }
    }

    static final class Randomness {
        double math() {
            return Math.random();
        }

        Object random() {
            return new Random();
        }

        Supplier<SplittableRandom> reference() {
            return SplittableRandom::new;
        }

        Object secure() {
            return new SecureRandom();
        }

        Object threadLocal() {
            return ThreadLocalRandom.current();
        }

        Object generator() {
            return RandomGenerator.getDefault();
        }

        Object uuid() {
            return UUID.randomUUID();
        }

        void shuffle(List<String> list) {
            Collections.shuffle(list);
        }
    }

    @SuppressWarnings("NonApiType") // The declared type is what the rule sees.
    static final class HashOrder {
        private final HashMap<String, String> field = new HashMap<>();

        Object values() {
            return field.values();
        }

        void each(BiConsumer<String, String> action) {
            field.forEach(action);
        }

        void loop(HashSet<String> set, Consumer<String> action) {
            for (String each : set) {
                action.accept(each);
            }
        }

        Object stream(HashSet<String> set) {
            return set.stream().toList();
        }

        Object identity(IdentityHashMap<Object, String> map) {
            return map.keySet();
        }
    }

    /** Close to each offence, and allowed. */
    static final class Innocent {
        private final HashMap<String, String> hashed = new HashMap<>();
        private final LinkedHashMap<String, String> ordered = new LinkedHashMap<>();

        Object allowed(List<String> list, byte[] bytes) {
            Collections.shuffle(list, new Random(1));
            System.arraycopy(bytes, 0, bytes, 1, 1);
            ordered.forEach(hashed::put);
            return List.of(hashed.get("x"), Duration.ofSeconds(1), ByteBuffer.wrap(bytes), new SplittableRandom(1));
        }
    }
}
