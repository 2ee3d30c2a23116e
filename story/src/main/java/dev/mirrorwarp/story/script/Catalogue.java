package dev.mirrorwarp.story.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The engine's messages in the languages that come with it. English has every message, and defines what each may mention. */
public final class Catalogue {
    public static final List<String> LANGUAGES = List.of("en", "fr", "it", "es", "de", "ar");

    static final Map<String, String> ENGLISH = patterns("en");

    private Catalogue() {}

    /** The file of one of the {@link #LANGUAGES}, which is written as a story's {@code messages} section. */
    public static String text(String language) {
        String name = "/dev/mirrorwarp/story/messages/" + language + ".yaml";
        try (InputStream in = requireNonNull(Catalogue.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Empty for a language that does not come with the engine. */
    static Map<String, String> patterns(String language) {
        Map<String, String> patterns = new LinkedHashMap<>();
        if (LANGUAGES.contains(language)) {
            YamlNode file = YamlReader.read(text(language).getBytes(UTF_8), new Mistakes(language + ".yaml"));
            YamlNode section = ((YamlNode.Mapping) file).entries().get(0).value();
            for (YamlNode.Entry entry : ((YamlNode.Mapping) section).entries()) {
                patterns.put(entry.key().value(), ((YamlNode.Text) entry.value()).value());
            }
        }
        return Collections.unmodifiableMap(patterns);
    }
}
