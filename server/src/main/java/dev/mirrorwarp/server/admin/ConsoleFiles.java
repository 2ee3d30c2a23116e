package dev.mirrorwarp.server.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mirrorwarp.server.Hooks.Response;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The console's page. It is the same for every mirror and holds nothing of the game, so it takes no token. */
final class ConsoleFiles {
    /** For every response. The page runs only its own scripts, turns no text into markup, and cannot be framed. */
    static final Map<String, String> SECURITY_HEADERS = Map.of(
            "content-security-policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none';"
                    + " form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
            "x-frame-options",
            "DENY",
            "cross-origin-opener-policy",
            "same-origin",
            "cross-origin-resource-policy",
            "same-origin");

    private static final Pattern ASSET = Pattern.compile("/(console/[a-z-]+\\.(js|css))");

    private ConsoleFiles() {}

    static @Nullable Response find(String path) {
        Matcher asset = ASSET.matcher(path);
        if (asset.matches()) {
            return read(asset.group(1), asset.group(2).equals("js") ? "text/javascript" : "text/css");
        }
        return path.equals("/") ? read("console/index.html", "text/html") : null;
    }

    private static @Nullable Response read(String name, String type) {
        try (InputStream file = ConsoleFiles.class.getResourceAsStream(name)) {
            return file == null
                    ? null
                    : new Response(200, type + "; charset=utf-8", new String(file.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
