package dev.mirrorwarp.bench.peers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.bench.duel.CommandSequence;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PlainWorldTest {
    private final List<CommandSequence.Act> acts =
            Stream.generate(new CommandSequence(0, 1)::next).limit(1_000).toList();

    @Test
    void commandsSurviveTheCodec() {
        for (CommandSequence.Act act : acts) {
            ByteBuffer message = ByteBuffer.wrap(PlainCodec.encode(act));
            assertThat(PlainCodec.decode(message)).isEqualTo(act);
            assertThat(message.remaining()).isZero();
        }
    }

    @Test
    void anotherOrderShowsInTheState() {
        List<CommandSequence.Act> reversed = new ArrayList<>(acts);
        Collections.reverse(reversed);

        assertThat(after(acts).agreesWith(after(acts))).isTrue();
        assertThat(after(acts).agreesWith(after(reversed))).isFalse();
    }

    private static PlainWorld after(List<CommandSequence.Act> acts) {
        PlainWorld world = new PlainWorld();
        acts.forEach(world::apply);
        return world;
    }
}
