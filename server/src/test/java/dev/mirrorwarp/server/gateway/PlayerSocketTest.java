package dev.mirrorwarp.server.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlayerSocketTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 125, 126, 127, 32_768, 65_535, 65_536, 1 << 20})
    void nettyReadsAFrameOfEachFormOfLength(int length) {
        byte[] message = new byte[length];
        new Random(length).nextBytes(message);
        EmbeddedChannel client = new EmbeddedChannel(new WebSocket13FrameDecoder(false, false, length));

        client.writeInbound(PlayerSocket.frame(
                new ByteWriter().raw(Bytes.copyOf(message)), client.alloc().buffer()));

        BinaryWebSocketFrame frame = client.readInbound();
        assertThat(frame.isFinalFragment()).isTrue();
        assertThat(ByteBufUtil.getBytes(frame.content())).isEqualTo(message);
        frame.release();
        assertThat(client.finish()).isFalse();
    }
}
