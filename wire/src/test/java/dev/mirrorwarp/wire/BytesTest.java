package dev.mirrorwarp.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BytesTest {
    private static final Bytes THREE = Bytes.copyOf(new byte[] {1, 2, -1});

    @Test
    void readerInvertsAWriterThatHadToGrow() {
        ByteReader in = new ByteWriter(0)
                .u8(200)
                .unsigned(-1)
                .signed(-300)
                .fixed32(-2)
                .fixed64(1L << 40)
                .bytes(THREE)
                .raw(THREE)
                .text("😀")
                .toBytes()
                .reader();

        assertThat(in.u8()).isEqualTo(200);
        assertThat(in.unsigned()).isEqualTo(-1);
        assertThat(in.signed()).isEqualTo(-300);
        assertThat(in.fixed32()).isEqualTo(-2);
        assertThat(in.fixed64()).isEqualTo(1L << 40);
        assertThat(in.bytes()).isEqualTo(THREE);
        assertThat(in.raw(3)).isEqualTo(THREE);
        assertThat(in.text()).isEqualTo("😀");
        assertThat(in.remaining()).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, -1, Integer.MAX_VALUE})
    void readerStaysInItsRange(int count) {
        ByteReader in = new ByteReader(THREE.toArray(), 1, 2);
        assertThatThrownBy(() -> in.raw(count)).isInstanceOf(MalformedException.class);
    }

    @Test
    void sliceInventsNoBytes() {
        assertThat(THREE.slice(1, 3)).hasToString("02ff");
        assertThatThrownBy(() -> THREE.slice(1, 4)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void bytesShareNoArray() {
        byte[] source = {1};
        Bytes bytes = Bytes.copyOf(source);
        source[0] = 2;
        bytes.toArray()[0] = 3;
        assertThat(bytes).hasToString("01");
    }

    @Test
    void orderIsUnsigned() {
        assertThat(List.of(Bytes.EMPTY, THREE.slice(0, 1), THREE, THREE.slice(2, 3)))
                .isSorted();
    }
}
