package dev.mirrorwarp.bench.micro;

import dev.mirrorwarp.bench.duel.Duel;
import dev.mirrorwarp.bench.duel.Script;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** One 200-byte command to bytes, or back. */
@State(Scope.Thread)
public class CodecBenchmark {
    private final Sample<Duel.Move> move = Sample.of(Duel.Move.class);
    private final Sample<Duel.Strike> strike = Sample.of(Duel.Strike.class);

    private record Sample<T>(Codec<T> codec, T value, Bytes bytes) {
        static <T> Sample<T> of(Class<T> type) {
            T value = Stream.generate(new Script(0, 1)::next)
                    .map(Script.Act::command)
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
    public Duel.Move decodeMove() {
        return move.codec.decode(move.bytes);
    }

    @Benchmark
    public Bytes encodeStrike() {
        return strike.codec.encode(strike.value);
    }

    @Benchmark
    public Duel.Strike decodeStrike() {
        return strike.codec.decode(strike.bytes);
    }
}
