package dev.mirrorwarp.cli.dev;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts the code blocks of a page of the docs into a new project, as its reader would. */
final class Guide {
    static final String TEST_HEADING = "## Test it";

    private static final String TESTS = "src/test/java/game/RulesTest.java";

    private Guide() {}

    /** A project with the rules and the page in this text, and no tests. */
    static Project project(Path folder, String text) throws IOException {
        Scaffold.write(folder, Template.RACE, "1");
        Files.delete(folder.resolve(TESTS));
        Files.writeString(folder.resolve("src/main/java/game/Rules.java"), javaFile("public final class Rules", text));
        Files.writeString(
                folder.resolve(Project.PAGES + "/index.html"),
                blocks("html", text).collect(Collectors.joining()));
        Files.writeString(
                folder.resolve(Project.PAGES + "/main.js"), blocks("js", text).collect(Collectors.joining()));
        return new Project(folder, new Javac());
    }

    /** Adds the Java from a page's {@link #TEST_HEADING} on. */
    static void addTests(Path folder, String page) throws IOException {
        Files.writeString(
                folder.resolve(TESTS), javaFile("class RulesTest", page.substring(page.indexOf(TEST_HEADING))));
    }

    private static String javaFile(String declaration, String text) {
        Map<Boolean, String> parts = blocks("java", text)
                .collect(Collectors.partitioningBy(code -> code.startsWith("import "), Collectors.joining()));
        return "package game;\n" + parts.get(true) + declaration + " {\n" + parts.get(false) + "}";
    }

    private static Stream<String> blocks(String language, String text) {
        return Pattern.compile("(?s)```" + language + "\\R(.*?)```")
                .matcher(text)
                .results()
                .map(block -> block.group(1));
    }
}
