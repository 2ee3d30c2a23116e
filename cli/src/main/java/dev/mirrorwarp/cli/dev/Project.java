package dev.mirrorwarp.cli.dev;

import dev.mirrorwarp.cli.serve.ConfigException;
import dev.mirrorwarp.cli.serve.ConfiguredGame;
import dev.mirrorwarp.lab.input.InputException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A game's folder: its configuration for {@code serve}, and the sources of the jar that this names. */
public final class Project {
    static final String CONFIG = "mirrorwarp.toml";
    static final String PAGES = "src/main/resources/public";
    static final String TYPES = PAGES + "/game.d.ts";

    private final Path folder;
    private final Build build;

    /** Throws {@link InputException} if the folder has no configuration. */
    public Project(Path folder, Build build) {
        if (!Files.isRegularFile(folder.resolve(CONFIG))) {
            throw new InputException(
                    folder.toString(), "there is no " + CONFIG + " here (mirrorwarp new DIR starts a game)");
        }
        this.folder = folder.toAbsolutePath();
        this.build = build;
    }

    /**
     * Builds the game. It then loads from a copy of its jar, which the next build cannot change under it.
     *
     * @throws ConfigException if the configuration has a mistake
     */
    public ConfiguredGame build() throws BuildException, InterruptedException {
        ConfiguredGame configured = configured();
        build.run(folder);
        Optional<Path> jar = configured.jar().filter(Files::isRegularFile);
        try {
            return jar.isEmpty() ? configured : configured.from(copy(jar.get()));
        } catch (IOException e) {
            throw new BuildException("cannot copy " + jar.get() + ": " + e);
        }
    }

    /** Where {@code dev} records its rooms. */
    public Path recordings() {
        return folder.resolve("mirrorwarp-data").resolve("recordings");
    }

    /** The folder of its pages, if they are not only in its jar. */
    Optional<Path> pages() {
        return configured()
                .pageFolder()
                .or(() -> Optional.of(folder.resolve(PAGES)))
                .filter(Files::isDirectory);
    }

    /** The stamps of the files whose change means that the game must be built or loaded again. */
    Map<Path, String> codeStamps() {
        List<Path> roots = new ArrayList<>(List.of(folder.resolve(CONFIG)));
        boolean hasPom = Files.exists(folder.resolve("pom.xml"));
        if (hasPom) {
            roots.addAll(List.of(folder.resolve("pom.xml"), folder.resolve("src/main")));
        }
        try {
            ConfiguredGame configured = configured();
            configured.gameFile().ifPresent(roots::add);
            configured.jar().filter(jar -> !hasPom).ifPresent(roots::add);
        } catch (ConfigException e) {
            // The build reports it.
        }
        return stamps(roots, file -> !file.startsWith(folder.resolve(PAGES)));
    }

    /** Each file's size and time, apart from editors' hidden and backup files. */
    static Map<Path, String> stamps(List<Path> roots, Predicate<Path> wanted) {
        Map<Path, String> stamps = new TreeMap<>();
        for (Path root : roots) {
            try (Stream<Path> files = Files.walk(root)) {
                files.filter(wanted).filter(Files::isRegularFile).forEach(path -> {
                    File file = path.toFile();
                    if (!file.getName().matches("[.#].*|.*~")) {
                        stamps.put(path, file.length() + " " + file.lastModified());
                    }
                });
            } catch (IOException | UncheckedIOException e) {
                stamps.put(root, "absent, or changing");
            }
        }
        return stamps;
    }

    /** Rewrites the page's declarations, if it has generated ones. */
    void updateTypes(String declarations) throws BuildException {
        Path file = folder.resolve(TYPES);
        try {
            String old = Files.exists(file) ? Files.readString(file) : "";
            if (old.contains(TypeScriptDeclarations.HEADER) && !old.equals(declarations)) {
                Files.writeString(file, declarations);
            }
        } catch (IOException e) {
            throw new BuildException("cannot update " + file + ": " + e);
        }
    }

    private ConfiguredGame configured() {
        return new ConfiguredGame(folder.resolve(CONFIG));
    }

    private static Path copy(Path jar) throws IOException {
        Path copy = Files.createTempFile("mirrorwarp-game", ".jar");
        copy.toFile().deleteOnExit();
        return Files.copy(jar, copy, StandardCopyOption.REPLACE_EXISTING);
    }
}
