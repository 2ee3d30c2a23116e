package dev.mirrorwarp.bench.stage;

import java.util.List;
import java.util.stream.Stream;

/**
 * A trial, and how to start it.
 *
 * @param jvmOptions only what it cannot run without: heap and collector are the JVM's defaults for all
 */
public record Contestant(String name, Class<? extends Trial> trial, List<String> arguments, List<String> jvmOptions) {
    public static Contestant of(String name, Class<? extends Trial> trial, Object... arguments) {
        return new Contestant(
                name, trial, Stream.of(arguments).map(String::valueOf).toList(), List.of());
    }

    public Contestant withJvmOptions(String... options) {
        return new Contestant(name, trial, arguments, List.of(options));
    }
}
