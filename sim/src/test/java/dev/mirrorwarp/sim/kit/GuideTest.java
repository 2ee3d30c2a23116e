package dev.mirrorwarp.sim.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.support.ReflectionSupport;

/** Compiles every Java block of the guide, and runs the tests among them. */
class GuideTest {
    private static final Pattern BLOCK = Pattern.compile("(?s)```java\\R(.*?)```");

    @TestFactory
    Stream<DynamicTest> theGuidesTestsPass(@TempDir Path folder) throws Exception {
        String guide = Files.readString(Path.of("../docs/write-a-game.md"));
        String[] halves = guide.split("## Test it", 2);
        String source = "package guide;\n" + blocks(guide, true)
                + "class Orchard {\n" + blocks(halves[0], false)
                + "static class Tests {\n" + blocks(halves[1], false) + "}}";
        Path file = Files.writeString(folder.resolve("Orchard.java"), source);

        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, errors, errors, "-proc:none", "-d", folder.toString(), file.toString());
        assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();

        URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
        Class<?> type = loader.loadClass("guide.Orchard$Tests");
        List<Method> tests = Stream.of(type.getDeclaredMethods())
                .filter(method -> method.isAnnotationPresent(Test.class))
                .toList();
        assertThat(tests).isNotEmpty();
        return tests.stream()
                .map(test -> dynamicTest(
                        test.getName(),
                        () -> ReflectionSupport.invokeMethod(test, ReflectionSupport.newInstance(type))));
    }

    private static String blocks(String text, boolean imports) {
        return BLOCK.matcher(text)
                .results()
                .map(block -> block.group(1))
                .filter(code -> code.startsWith("import ") == imports)
                .collect(Collectors.joining());
    }
}
