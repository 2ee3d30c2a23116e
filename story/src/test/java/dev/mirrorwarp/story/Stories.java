package dev.mirrorwarp.story;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.script.StoryFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

final class Stories {
    static final String LEDGER = resource("/ledger.yaml");

    private Stories() {}

    static Story read(String yaml) {
        return read(yaml.getBytes(UTF_8));
    }

    static Story read(byte[] bytes) {
        try {
            return StoryFile.read("s.yaml", new ByteArrayInputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String resource(String name) {
        try (InputStream in = Stories.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
