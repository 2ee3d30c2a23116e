package dev.mirrorwarp.wire;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Types of every shape, and seeded values of them. */
final class Samples {
    enum Suit {
        SPADES,
        HEARTS,
        CLUBS
    }

    sealed interface Piece {}

    sealed interface Royal extends Piece {}

    record Pawn(int file) implements Piece {}

    record King() implements Royal {}

    record Queen(Suit suit, String name) implements Royal {}

    record Scalars(boolean flag, int count, long total, float ratio, double x, String text) {}

    record Everything(
            Scalars scalars,
            Optional<Optional<Long>> maybe,
            List<Piece> pieces,
            Set<Double> numbers,
            Map<String, Set<Suit>> hands) {}

    private static final List<Long> LONGS =
            List.of(0L, -1L, 63L, 64L, Long.MIN_VALUE, Long.MAX_VALUE, 1L << 31, (1L << 31) - 1);
    private static final List<Double> DOUBLES =
            List.of(0.0, -0.0, 1.5, Double.NaN, Double.MIN_VALUE, Double.NEGATIVE_INFINITY);
    private static final List<String> TEXTS = List.of("", "a", "ab", "é", "\0", "世界", "😀", "x".repeat(130));

    private final Random random;

    Samples(Random random) {
        this.random = random;
    }

    Everything next() {
        Map<String, Set<Suit>> hands = new HashMap<>();
        some(() -> pick(TEXTS)).forEach(name -> hands.put(name, new HashSet<>(some(this::suit))));
        return new Everything(
                new Scalars(
                        random.nextBoolean(),
                        pick(LONGS).intValue(),
                        pick(LONGS),
                        pick(DOUBLES).floatValue(),
                        pick(DOUBLES),
                        pick(TEXTS)),
                maybe(maybe(random.nextLong())),
                some(() -> pick(List.of(new Pawn(random.nextInt()), new King(), new Queen(suit(), pick(TEXTS))))),
                new HashSet<>(some(() -> pick(DOUBLES))),
                hands);
    }

    private Suit suit() {
        return pick(List.of(Suit.values()));
    }

    private <T> Optional<T> maybe(T value) {
        return random.nextBoolean() ? Optional.of(value) : Optional.empty();
    }

    private <T> List<T> some(Supplier<T> source) {
        return Stream.generate(source).limit(random.nextInt(4)).collect(Collectors.toCollection(ArrayList::new));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
