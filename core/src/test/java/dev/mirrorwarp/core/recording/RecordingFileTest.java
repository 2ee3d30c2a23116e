package dev.mirrorwarp.core.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.rules.EventRandom;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.StateReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordingFileTest {
    private static final GameRules RULES = Playback.rulesOf(Quoits.game());

    private final byte[] bytes = Quoits.recording();

    @Test
    void aRecordingOfFormatOneStillVerifies() {
        RecordingFile file = new RecordingFile(bytes);
        Playback playback = new Playback(file, RULES, new Playback.Listener() {});
        playback.seek(Stamp.LAST);

        assertThat(Verification.of(file, RULES)).isEqualTo(new Verification(177, true, Optional.empty()));
        assertThat(new StateReader(RULES, playback.room()).scan(Quoits.SCORES)).hasToString("{ada=224, bo=274}");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 4_096})
    void whereverACrashCutsItAllBeforeCanBeRead(int zerosAfter) {
        long longestMicros = 0;
        for (int length = 0; length < bytes.length - 4; length += 7) {
            RecordingFile file;
            try {
                file = new RecordingFile(Arrays.copyOf(Arrays.copyOf(bytes, length), length + zerosAfter));
            } catch (RecordingException e) {
                assertThat(longestMicros)
                        .as("at %d: %s", length, e.getMessage())
                        .isZero();
                continue;
            }
            assertThat(file.isComplete()).isFalse();
            assertThat(file.endMicros()).isGreaterThanOrEqualTo(longestMicros);
            if (file.endMicros() > longestMicros) {
                assertThat(Verification.of(file, RULES).difference()).isEmpty();
            }
            longestMicros = file.endMicros();
        }
        assertThat(longestMicros).isEqualTo(new RecordingFile(bytes).endMicros());
    }

    @Test
    void anyChangedByteIsNoticed() {
        for (int at = 0; at < bytes.length; at++) {
            byte[] damaged = bytes.clone();
            damaged[at] ^= 0x10;

            assertThatThrownBy(() -> new RecordingFile(damaged), "at %d", at)
                    .hasMessageMatching("it is damaged: .*|it is not a Mirrorwarp recording|it has format 17, .*");
        }
    }

    @Test
    void whatFollowsItsEndIsNotIgnored() {
        byte[] twice = new ByteWriter()
                .raw(Bytes.copyOf(bytes))
                .raw(Bytes.copyOf(bytes))
                .toArray();

        assertThatThrownBy(() -> new RecordingFile(twice)).hasMessageStartingWith("it is damaged");
    }

    @Test
    void anotherGameIsNamed() {
        GameRules other = Playback.rulesOf(Game.builder("chess").build());

        assertThatThrownBy(() -> Verification.of(new RecordingFile(bytes), other))
                .hasMessage("it is a recording of quoits, not of chess");
    }

    @Test
    void aSeedServesOneRoomInOneCut() {
        Secret world = new Secret(new byte[32]);

        assertThat(List.of(
                        EventRandom.seedOf(world, "a", 1),
                        EventRandom.seedOf(world, "a", 2),
                        EventRandom.seedOf(world, "b", 1)))
                .doesNotHaveDuplicates();
    }
}
