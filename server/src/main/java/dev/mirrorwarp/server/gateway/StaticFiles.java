package dev.mirrorwarp.server.gateway;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The static files that a server offers: the browser client, and a game's own. */
public final class StaticFiles {
    /** A tree of files. */
    public interface Root {
        /** Finds a file by a relative name, which has been checked not to lead out of the tree. */
        @Nullable
        Page find(String name) throws IOException;
    }

    public record Mount(String path, Root root) {}

    /** A file, with a tag that changes when it does. */
    record Page(URL url, long length, String tag) {}

    static final String CLIENT_PATH = "/mirrorwarp/";

    /** One segment of a safe path: not empty, not hidden, and with no character that is special to some file system. */
    private static final Pattern STEP = Pattern.compile("[^./\\\\:\\p{Cc}][^/\\\\:\\p{Cc}]*");

    /** Content types that the JDK lacks, or gives differently from what browsers expect. */
    private static final Map<String, String> TYPES = Map.ofEntries(
            Map.entry("js", "text/javascript"),
            Map.entry("mjs", "text/javascript"),
            Map.entry("css", "text/css"),
            Map.entry("json", "application/json"),
            Map.entry("map", "application/json"),
            Map.entry("webmanifest", "application/manifest+json"),
            Map.entry("wasm", "application/wasm"),
            Map.entry("svg", "image/svg+xml"),
            Map.entry("webp", "image/webp"),
            Map.entry("avif", "image/avif"),
            Map.entry("ico", "image/x-icon"),
            Map.entry("woff", "font/woff"),
            Map.entry("woff2", "font/woff2"),
            Map.entry("ttf", "font/ttf"),
            Map.entry("otf", "font/otf"),
            Map.entry("gltf", "model/gltf+json"),
            Map.entry("glb", "model/gltf-binary"));

    private final List<Mount> mounts = new ArrayList<>();

    public StaticFiles(@Nullable Root own, List<Mount> others) {
        mounts.add(new Mount(
                CLIENT_PATH, resources(StaticFiles.class.getClassLoader(), "META-INF/resources/mirrorwarp/")));
        if (own != null) {
            mounts.add(new Mount("/", own));
        }
        mounts.addAll(others);
    }

    /** Whether a path, which need not exist yet, is within a folder. */
    public static boolean holds(Path folder, Path path) {
        return real(path.toAbsolutePath()).startsWith(real(folder.toAbsolutePath()));
    }

    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException missing) {
            Path parent = path.getParent();
            return parent == null
                    ? path
                    : real(parent).resolve(path.getFileName()).normalize();
        }
    }

    public static Root folder(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new IllegalArgumentException("there is no folder " + folder);
        }
        return name -> {
            Path file = folder.resolve(name);
            return Files.exists(file) && file.toRealPath().startsWith(folder.toRealPath()) ? page(file) : null;
        };
    }

    public static Root resources(ClassLoader loader, String folder) {
        return name -> {
            URL url = loader.getResource(folder + name);
            if (url != null && url.openConnection() instanceof JarURLConnection jar) {
                JarEntry entry = jar.getJarEntry();
                return entry.isDirectory() ? null : new Page(url, entry.getSize(), Long.toHexString(entry.getCrc()));
            }
            return url == null ? null : page(Path.of(URI.create(url.toString())));
        };
    }

    private static @Nullable Page page(Path file) throws IOException {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            return null;
        }
        long size = Files.size(file);
        return new Page(
                file.toUri().toURL(),
                size,
                size + "-" + Files.getLastModifiedTime(file).toMillis());
    }

    /** Takes a URL's decoded path. */
    @Nullable
    Page find(String path) throws IOException {
        if (!path.startsWith("/")
                || !Arrays.stream(path.substring(1).split("/", -1)).allMatch(STEP.asMatchPredicate())) {
            return null;
        }
        try {
            for (Mount mount : mounts) {
                Page page = path.startsWith(mount.path) ? mount.root.find(path.substring(mount.path.length())) : null;
                if (page != null) {
                    return page;
                }
            }
            return null;
        } catch (InvalidPathException e) {
            return null;
        }
    }

    static String contentType(String path) {
        String extension = path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        String type = TYPES.getOrDefault(extension, URLConnection.guessContentTypeFromName("file." + extension));
        return type == null ? "application/octet-stream" : type.startsWith("text/") ? type + "; charset=utf-8" : type;
    }
}
