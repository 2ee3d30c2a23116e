package dev.mirrorwarp.cli.serve;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.arena.Arena;
import dev.mirrorwarp.core.event.Labels;
import dev.mirrorwarp.football.Football;
import dev.mirrorwarp.server.Authenticator;
import dev.mirrorwarp.story.Cyberdrama;
import dev.mirrorwarp.story.script.StoryException;
import dev.mirrorwarp.workers.StoppableClassLoader;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The class that makes the game, and the pages that come with it. The class has a public static method {@code game}, which
 * takes a {@link Path} if {@code game.file} is set, and then a {@link Map} if there are {@code game.options}.
 */
record GameCode(Setting source, Class<?> type, ClassLoader pageLoader, String pageFolder) {
    private record Builtin(String label, Class<?> type) {}

    private static final List<Builtin> BUILTINS = List.of(
            new Builtin("arena", Arena.class),
            new Builtin("football", Football.class),
            new Builtin("story", Cyberdrama.class));

    static GameCode find(Config config) {
        Optional<Setting> builtin = config.find("game.builtin");
        Optional<Setting> jar = config.find("game.jar");
        Optional<Setting> name = config.find("game.class");
        if (builtin.isPresent() && jar.isEmpty() && name.isEmpty()) {
            Setting setting = builtin.get();
            Class<?> type = setting.blame(() -> Labels.find("game", setting.text(), BUILTINS, Builtin::label))
                    .type();
            return new GameCode(
                    setting, type, type.getClassLoader(), type.getPackageName().replace('.', '/') + "/public/");
        }
        if (builtin.isPresent() || jar.isEmpty() || name.isEmpty()) {
            throw config.refuse(
                    List.of("game"),
                    "[game] needs either a jar and a class, or builtin = \"arena\", \"football\" or \"story\"");
        }
        URL[] urls = {open(jar.get())};
        ClassLoader loader = new StoppableClassLoader(urls, GameCode.class.getClassLoader());
        // With no parent, so that no other jar's files are served.
        return new GameCode(name.get(), load(name.get(), loader), new URLClassLoader(urls, null), "public/");
    }

    private static URL open(Setting jar) {
        Path path = jar.path();
        if (!Files.isRegularFile(path)) {
            throw jar.refuse("there is no file " + path);
        }
        try {
            new JarFile(path.toFile()).close();
            return path.toUri().toURL();
        } catch (IOException e) {
            throw jar.refuse("cannot read " + path + " as a jar: " + e.getMessage());
        }
    }

    private static Class<?> load(Setting name, ClassLoader loader) {
        return run(name, () -> Class.forName(name.text(), true, loader));
    }

    Game game(Config config) {
        Map<String, String> options = new TreeMap<>();
        for (String name : config.names("game.options")) {
            options.put(
                    name,
                    config.find(List.of("game", "options", name)).orElseThrow().raw());
        }
        Map<Class<?>, Object> arguments = new LinkedHashMap<>();
        config.find("game.file").ifPresent(file -> arguments.put(Path.class, file.path()));
        if (!options.isEmpty() || factory(arguments.keySet()) == null) {
            arguments.put(Map.class, options);
        }
        Method factory = factory(arguments.keySet());
        if (factory == null) {
            String wanted = Stream.of(
                            arguments.containsKey(Path.class) ? "Path" : "",
                            options.isEmpty() ? "" : "Map<String, String>")
                    .filter(parameter -> !parameter.isEmpty())
                    .collect(Collectors.joining(", "));
            throw source.refuse(type.getName() + " has no method: public static Game game(" + wanted + ")");
        }
        return run(source, () ->
                (Game) requireNonNull(factory.invoke(null, arguments.values().toArray()), "it returned null"));
    }

    private @Nullable Method factory(Set<Class<?>> parameters) {
        for (Method method : run(source, type::getMethods)) {
            if (method.getName().equals("game")
                    && Modifier.isStatic(method.getModifiers())
                    && method.getReturnType() == Game.class
                    && List.of(method.getParameterTypes()).equals(List.copyOf(parameters))) {
                method.trySetAccessible();
                return method;
            }
        }
        return null;
    }

    /** Makes an authenticator from a class beside the game's. */
    Authenticator authenticator(Setting name) {
        Class<?> found = load(name, type.getClassLoader());
        if (!Authenticator.class.isAssignableFrom(found)) {
            throw name.refuse(found.getName() + " does not implement " + Authenticator.class.getName());
        }
        return run(name, () -> (Authenticator) found.getConstructor().newInstance());
    }

    private static <T> T run(Setting blamed, Callable<T> code) {
        String name = blamed.text();
        try {
            return code.call();
        } catch (ClassNotFoundException e) {
            throw blamed.refuse("there is no class " + name + " in the game's jar (a class is named with its package)");
        } catch (NoSuchMethodException e) {
            throw blamed.refuse(name + " has no public constructor without parameters");
        } catch (Exception | LinkageError e) {
            if (e.getCause() instanceof StoryException mistakes) {
                throw new ConfigException(mistakes);
            }
            boolean wrapped = e instanceof InvocationTargetException || e instanceof ExceptionInInitializerError;
            String line =
                    GameLines.of(e).stream().findFirst().map(", at "::concat).orElse("");
            throw blamed.refuse(name + " failed: " + (wrapped ? e.getCause() : e) + line);
        }
    }
}
