package dev.mirrorwarp.cli.dev;

import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.platform.commons.support.ReflectionSupport;

/** Runs the tests of a project that {@link Javac} has built. */
final class ProjectTests {
    private ProjectTests() {}

    /** Throws the first failure, or returns how many have passed. */
    static int run(Path folder) throws IOException, ClassNotFoundException {
        URL[] jar = {folder.resolve("target/game.jar").toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(jar, ProjectTests.class.getClassLoader())) {
            Class<?> type = loader.loadClass("game.RulesTest");
            List<Method> tests = Stream.of(type.getDeclaredMethods())
                    .filter(method -> method.isAnnotationPresent(Test.class))
                    .toList();
            tests.forEach(test -> ReflectionSupport.invokeMethod(test, ReflectionSupport.newInstance(type)));
            return tests.size();
        }
    }
}
