package dev.mirrorwarp.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.wire.Samples.King;
import dev.mirrorwarp.wire.Samples.Pawn;
import dev.mirrorwarp.wire.Samples.Piece;
import dev.mirrorwarp.wire.Samples.Queen;
import dev.mirrorwarp.wire.Samples.Suit;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CodecTest {
    record Numbers(Set<Integer> all) {}

    record Scores(Map<String, Integer> all) {}

    record Owners(Map<PlayerId, Integer> all) {}

    record Nested(List<List<String>> all) {}

    record Maybe(Optional<Integer> value) {}

    record Percent(int value) {
        Percent {
            value = Math.min(value, 100);
        }
    }

    record Copied(List<String> all) {
        Copied {
            all = List.copyOf(all);
        }
    }

    record HashedSet(Set<Integer> all) {
        HashedSet {
            all = Set.copyOf(all);
        }
    }

    record HashedMap(Map<Integer, Integer> all) {
        HashedMap {
            all = Map.copyOf(all);
        }
    }

    record HashedInList(List<Set<Integer>> all) {
        HashedInList {
            all = all.stream().map(Set::copyOf).toList();
        }
    }

    record HashedInOptional(Optional<Set<Integer>> all) {
        HashedInOptional {
            all = all.map(Set::copyOf);
        }
    }

    record HashedInMap(Map<Integer, Set<Integer>> all) {
        HashedInMap {
            all = new TreeMap<>(all);
            all.replaceAll((key, set) -> Set.copyOf(set));
        }
    }

    record KeptInList(List<Set<Integer>> all) {
        KeptInList {
            all = List.copyOf(all);
        }
    }

    record SortedCopy(Set<Integer> all) {
        SortedCopy {
            all = new TreeSet<>(all);
        }
    }

    record Item(int id, int wear) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Item item && item.id == id;
        }

        @Override
        public int hashCode() {
            return id;
        }
    }

    record Bag(Set<Item> items) {}

    record Prices(Map<Item, Boolean> items) {}

    static Stream<Arguments> encodings() {
        return Stream.of(
                arguments(Boolean.class, true, "01"),
                arguments(Integer.class, -65, "8101"),
                arguments(Long.class, Long.MIN_VALUE, "ffffffffffffffffff01"),
                arguments(Float.class, Float.intBitsToFloat(0xFFC00123), "0000c07f"),
                arguments(Double.class, Double.longBitsToDouble(0xFFF8000000000123L), "000000000000f87f"),
                arguments(Double.class, -0.0, "0000000000000080"),
                arguments(String.class, "é", "02c3a9"),
                arguments(Suit.class, Suit.CLUBS, "02"),
                arguments(King.class, new King(), ""),
                arguments(Piece.class, new Queen(Suit.HEARTS, "a"), "02010161"),
                arguments(Maybe.class, new Maybe(Optional.of(1)), "0102"),
                arguments(Percent.class, new Percent(250), "c801"),
                arguments(Copied.class, new Copied(List.of("b", "a")), "0201620161"),
                arguments(Numbers.class, new Numbers(new LinkedHashSet<>(List.of(2, -1, 0))), "03010004"),
                arguments(
                        Scores.class,
                        new Scores(new TreeMap<>(Map.of("a", 1, "b", 2)).descendingMap()),
                        "02016102016204"));
    }

    @ParameterizedTest
    @MethodSource("encodings")
    <T> void valueHasOneEncoding(Class<T> type, T value, String hex) {
        assertThat(Codec.of(type).encode(value)).hasToString(hex);
        assertThat(decode(type, hex)).isEqualTo(value);
    }

    static Stream<Arguments> malformed() {
        return Stream.of(
                arguments(Boolean.class, "02", "below 2"),
                arguments(Boolean.class, "0000", "left over"),
                arguments(Integer.class, "8000", "padded"),
                arguments(Integer.class, "8080808010", "too large for an int"),
                arguments(Long.class, "ffffffffffffffffff02", "too large"),
                arguments(Float.class, "0100c07f", "NaN"),
                arguments(Double.class, "000000000000f8ff", "NaN"),
                arguments(Double.class, "0000", "ends early"),
                arguments(String.class, "02c080", "not UTF-8"),
                arguments(String.class, "03eda080", "not UTF-8"),
                arguments(Suit.class, "03", "below 3"),
                arguments(Piece.class, "03", "below 3"),
                arguments(Nested.class, "ffffffff07", "exceeds the input"),
                arguments(Numbers.class, "020402", "out of order"),
                arguments(Numbers.class, "020202", "out of order"),
                arguments(Scores.class, "02016102016104", "out of order"),
                arguments(PlayerId.class, "00", "PlayerId refused its fields"),
                arguments(Bag.class, "0202020204", "two equal elements"),
                arguments(Prices.class, "02020200020400", "two equal elements"));
    }

    @ParameterizedTest
    @MethodSource("malformed")
    void otherBytesAreMalformed(Class<?> type, String hex, String cause) {
        assertThatThrownBy(() -> decode(type, hex))
                .isInstanceOf(MalformedException.class)
                .hasMessageContaining(cause);
    }

    static Stream<Record> unencodable() {
        Map<String, Integer> nullName = new HashMap<>(Map.of("a", 1));
        nullName.put(null, 2);
        Map<PlayerId, Integer> nullPlayer = new HashMap<>(Map.of(new PlayerId("a"), 1));
        nullPlayer.put(null, 2);
        return Stream.of(
                new Queen(null, "a"),
                new Queen(Suit.CLUBS, "\uD83D"),
                new Queen(Suit.CLUBS, "\uDE00\uD83D"),
                new Nested(Arrays.asList(List.of(), null)),
                new Numbers(new HashSet<>(Arrays.asList(1, null))),
                new Scores(Collections.singletonMap("a", null)),
                new Scores(nullName),
                new Owners(nullPlayer));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("unencodable")
    void nullOrBrokenTextIsRefused(Record value) {
        assertThatIllegalArgumentException().isThrownBy(() -> encode(value.getClass(), value));
    }

    @Test
    void constructorHasTheLastWord() {
        assertThat(decode(Percent.class, "ca01").value()).isEqualTo(100);
    }

    @Test
    void hashedCopyIsFoundInsideOtherContainers() {
        assertThatThrownBy(() -> decode(HashedInList.class, "01020204")).hasMessageContaining("no fixed order");
        assertThatThrownBy(() -> decode(HashedInOptional.class, "01020204")).hasMessageContaining("no fixed order");
        assertThatThrownBy(() -> decode(HashedInMap.class, "0102020204")).hasMessageContaining("no fixed order");
        assertThat(decode(KeptInList.class, "01020204").all()).containsExactly(Set.of(1, 2));
    }

    @Test
    void constructorMayCopyASetOrMapOnlyIntoAFixedOrder() {
        assertThatThrownBy(() -> decode(HashedSet.class, "020204"))
                .isInstanceOf(MalformedException.class)
                .hasMessageContainingAll("HashedSet.all", "no fixed order");
        assertThatThrownBy(() -> decode(HashedMap.class, "010204"))
                .isInstanceOf(MalformedException.class)
                .hasMessageContainingAll("HashedMap.all", "no fixed order");
        assertThat(decode(SortedCopy.class, "020204").all()).containsExactly(1, 2);
    }

    @Test
    void orderIsByValueAndNotByBytes() {
        assertAscending(Integer.class, Integer.MIN_VALUE, -1, 0, 1, 200);
        assertAscending(Double.class, -2.0, -0.0, 0.0, Double.POSITIVE_INFINITY, Double.NaN);
        assertAscending(String.class, "", "B", "aa", "b", "😀", "ｚ");
        assertAscending(Suit.class, Suit.SPADES, Suit.HEARTS, Suit.CLUBS);
        assertAscending(Maybe.class, new Maybe(Optional.empty()), new Maybe(Optional.of(-1)));
        assertAscending(Numbers.class, new Numbers(Set.of(1)), new Numbers(Set.of(9, 1)), new Numbers(Set.of(2)));
        assertAscending(Piece.class, new King(), new Pawn(1), new Queen(Suit.SPADES, "z"), new Queen(Suit.CLUBS, "a"));
    }

    @Test
    void decodedCollectionsAreOrderedAndDeeplyImmutable() {
        Set<Integer> numbers = decode(Numbers.class, "03010004").all();
        Map<String, Integer> scores = decode(Scores.class, "02016102017004").all();
        List<List<String>> lists = decode(Nested.class, "01010161").all();

        assertThat(numbers).containsExactly(-1, 0, 2).isUnmodifiable();
        assertThat(scores.keySet()).containsExactly("a", "p");
        assertThat(scores).isUnmodifiable();
        assertThatThrownBy(() -> scores.entrySet().iterator().next().setValue(9))
                .isInstanceOf(UnsupportedOperationException.class);
        assertThat(lists).isUnmodifiable();
        assertThat(lists.get(0)).isUnmodifiable();
    }

    private static <T> Bytes encode(Class<T> type, Object value) {
        return Codec.of(type).encode(type.cast(value));
    }

    private static <T> T decode(Class<T> type, String hex) {
        return Codec.of(type).decode(Bytes.copyOf(HexFormat.of().parseHex(hex)));
    }

    @SafeVarargs
    private static <T> void assertAscending(Class<T> type, T... values) {
        for (int i = 1; i < values.length; i++) {
            assertThat(Codec.of(type).compare(values[i - 1], values[i]))
                    .as("%s before %s", values[i - 1], values[i])
                    .isNegative();
        }
    }
}
