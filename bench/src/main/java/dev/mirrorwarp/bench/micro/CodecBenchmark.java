package dev.mirrorwarp.bench.micro;

import dev.mirrorwarp.bench.duel.CommandSequence;
import dev.mirrorwarp.bench.duel.DuelGame;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** One 200-byte command to bytes, or back. */
@State(Scope.Thread)
public class CodecBenchmark {
    private final Sample<DuelGame.Move> move = Sample.of(DuelGame.Move.class);
    private final Sample<DuelGame.Strike> strike = Sample.of(DuelGame.Strike.class);

    private record Sample<T>(Codec<T> codec, T value, Bytes bytes) {
        static <T> Sample<T> of(Class<T> type) {
            T value = Stream.generate(new CommandSequence(0, 1)::next)
                    .map(CommandSequence.Act::command)
                    .filter(type::isInstance)
                    .map(type::cast)
                    .findFirst()
                    .orElseThrow();
            Codec<T> codec = Codec.of(type);
            return new Sample<>(codec, value, codec.encode(value));
        }
    }

    @Benchmark
    public Bytes encodeMove() {
        return move.codec.encode(move.value);
    }

    @Benchmark
    public DuelGame.Move decodeMove() {
        return move.codec.decode(move.bytes);
    }

    @Benchmark
    public Bytes encodeStrike() {
        return strike.codec.encode(strike.value);
    }

    @Benchmark
    public DuelGame.Strike decodeStrike() {
        return strike.codec.decode(strike.bytes);
    }
}
