package dev.mirrorwarp.cli.dev;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.lab.input.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Writes a small working game. No Java name depends on the folder's, so any folder will do. */
public final class Scaffold {
    private static final List<String> FILES = List.of(
            ".gitignore",
            "README.md",
            "pom.xml",
            "jsconfig.json",
            Project.CONFIG,
            "src/main/java/game/Rules.java",
            "src/test/java/game/RulesTest.java",
            Project.PAGES + "/index.html",
            Project.PAGES + "/main.js",
            Project.TYPES);

    private Scaffold() {}

    /**
     * Writes it into a folder that is new, or holds only hidden files such as {@code .git}.
     *
     * @param version of Mirrorwarp, for the game to depend on
     * @throws InputException if the folder is in use or cannot be written
     */
    public static void write(Path folder, Template template, String version) {
        try {
            requireFree(folder);
            String id = idOf(String.valueOf(folder.toAbsolutePath().normalize().getFileName()));
            for (String name : FILES) {
                Path file = folder.resolve(name);
                Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
                String text = template.read(String.valueOf(file.getFileName()))
                        .replace("@id@", id)
                        .replace("@version@", version);
                Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
            }
        } catch (IOException e) {
            throw new InputException(folder.toString(), "cannot write there: " + e);
        }
    }

    /** The nearest name that Maven allows. */
    static String idOf(String name) {
        String id = Normalizer.normalize(name, Normalizer.Form.NFKD)
                .toLowerCase(Locale.ROOT)
                .replaceAll("\\p{M}", "")
                .replaceAll("[^a-z0-9]+", "-")
                .replaceAll("^-|-$", "");
        return id.isEmpty() ? "game" : id;
    }

    private static void requireFree(Path folder) throws IOException {
        if (!Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        if (!Files.isDirectory(folder)) {
            throw new InputException(folder.toString(), "this is not a folder");
        }
        try (Stream<Path> entries = Files.list(folder)) {
            entries.map(entry -> String.valueOf(entry.getFileName()))
                    .filter(name -> !name.startsWith(".") || FILES.contains(name))
                    .sorted()
                    .findFirst()
                    .ifPresent(name -> {
                        throw new InputException(
                                folder.toString(), "it already holds " + name + ": name a new or empty folder");
                    });
        }
    }
}
