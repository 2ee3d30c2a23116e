package dev.mirrorwarp.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.wire.Samples.Everything;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CodecPropertiesTest {
    private static final Codec<Everything> CODEC = Codec.of(Everything.class);

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void valueSurvivesARoundTrip(long seed) {
        Samples samples = new Samples(new Random(seed));
        for (int i = 0; i < 500; i++) {
            Everything value = samples.next();
            assertThat(CODEC.decode(CODEC.encode(value))).isEqualTo(value);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void orderIsTotalAndAgreesWithTheBytes(long seed) {
        Samples samples = new Samples(new Random(seed));
        // Each value takes its parts from a few, so that comparisons reach the last field.
        List<Everything> parts = Stream.generate(samples::next).limit(3).toList();
        Random random = new Random(seed);
        Supplier<Everything> any = () -> parts.get(random.nextInt(parts.size()));
        List<Everything> sorted = Stream.generate(() -> new Everything(
                        any.get().scalars(),
                        any.get().maybe(),
                        any.get().pieces(),
                        any.get().numbers(),
                        any.get().hands()))
                .limit(80)
                .sorted(CODEC)
                .toList();
        for (int i = 0; i < sorted.size(); i++) {
            for (Everything later : sorted.subList(i, sorted.size())) {
                int expected = CODEC.encode(sorted.get(i)).equals(CODEC.encode(later)) ? 0 : 1;
                assertThat(Integer.signum(CODEC.compare(later, sorted.get(i)))).isEqualTo(expected);
                assertThat(Integer.signum(CODEC.compare(sorted.get(i), later))).isEqualTo(-expected);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void anyBytesAreMalformedOrCanonical(long seed) {
        Random random = new Random(seed);
        Samples samples = new Samples(random);
        int accepted = 0;
        int trials = 10_000;
        for (int i = 0; i < trials; i++) {
            Bytes bytes = damage(CODEC.encode(samples.next()).toArray(), random);
            Optional<Everything> value = tryDecode(bytes);
            if (value.isPresent()) {
                assertThat(CODEC.encode(value.get())).isEqualTo(bytes);
                accepted++;
            }
        }
        assertThat(accepted).as("both outcomes are tried").isBetween(trials / 20, trials - trials / 20);
    }

    private static Optional<Everything> tryDecode(Bytes bytes) {
        try {
            return Optional.of(CODEC.decode(bytes));
        } catch (MalformedException e) {
            return Optional.empty();
        }
    }

    private static Bytes damage(byte[] bytes, Random random) {
        int at = random.nextInt(bytes.length);
        switch (random.nextInt(5)) {
            case 0 -> random.nextBytes(bytes);
            case 1 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
            case 2 -> bytes[at] = (byte) random.nextInt(4);
            case 3 -> System.arraycopy(bytes, at, bytes, at + 1, bytes.length - at - 1);
            default -> {
                return Bytes.copyOf(Arrays.copyOf(bytes, random.nextInt(bytes.length + 4)));
            }
        }
        return Bytes.copyOf(bytes);
    }
}
