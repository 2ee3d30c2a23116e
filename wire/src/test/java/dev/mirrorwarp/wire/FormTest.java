package dev.mirrorwarp.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.api.Id;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.internal.Evolution;
import dev.mirrorwarp.wire.Samples.Everything;
import dev.mirrorwarp.wire.Samples.Pawn;
import dev.mirrorwarp.wire.Samples.Piece;
import dev.mirrorwarp.wire.Samples.Suit;
import dev.mirrorwarp.wire.plain.Fitter;
import dev.mirrorwarp.wire.plain.Form;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FormTest {
    record Hands(Map<String, Suit> hands) {}

    record Twice(Optional<Optional<Integer>> maybe) {}

    private final Fitter fitter = new Fitter(Evolution.NONE, 0);

    @Test
    void everyShapeComesBackFromPlainDataWithTheSameBytes() {
        Samples samples = new Samples(new Random(1));
        for (int i = 0; i < 500; i++) {
            expectRoundTrip(Everything.class, samples.next());
        }
    }

    @Test
    void idsPlayersAndBareScalarsComeBackToo() {
        for (long number : List.of(0L, -1L, 36L, Long.MIN_VALUE, Long.MAX_VALUE)) {
            expectRoundTrip(Id.class, new Id(number, ~number));
            expectRoundTrip(Long.class, number);
        }
        for (float number : List.of(0.1f, -0f, Float.MAX_VALUE, Float.MIN_VALUE, Float.POSITIVE_INFINITY)) {
            expectRoundTrip(Float.class, number);
        }
        expectRoundTrip(PlayerId.class, new PlayerId("Zoë"));
    }

    @Test
    void plainDataIsWhatJsonCanHold() {
        assertThat(plain(Piece.class, new Pawn(3))).isEqualTo(Map.of("case", "Pawn", "file", 3L));
        assertThat(plain(Id.class, new Id(36, 35))).isEqualTo("10-z");
        assertThat(plain(Double.class, Double.NEGATIVE_INFINITY)).isEqualTo("-Infinity");
        assertThat(plain(Hands.class, new Hands(Map.of("ada", Suit.CLUBS))))
                .isEqualTo(Map.of("hands", List.of(List.of("ada", "CLUBS"))));
        assertThat(plain(Twice.class, new Twice(Optional.empty()))).isEqualTo(Collections.singletonMap("maybe", null));
        assertThat(plain(Twice.class, new Twice(Optional.of(Optional.empty()))))
                .isEqualTo(Map.of("maybe", Collections.singletonMap("value", null)));
    }

    @Test
    void bytesOfAnotherFormAreRefused() {
        for (byte[] bytes : List.of(new byte[0], new byte[] {3}, new byte[] {0, 0})) {
            assertThatThrownBy(() -> Form.of(Suit.class).decode(Bytes.copyOf(bytes)))
                    .isInstanceOf(MalformedException.class);
        }
    }

    private <T> void expectRoundTrip(Class<T> type, T value) {
        Codec<T> codec = Codec.of(type);
        assertThat(codec.encode(fitter.fit(plain(type, value), type))).isEqualTo(codec.encode(value));
    }

    private static <T> Object plain(Class<T> type, T value) {
        return Form.of(type).decode(Codec.of(type).encode(value));
    }
}
