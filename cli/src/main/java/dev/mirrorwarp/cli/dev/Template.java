package dev.mirrorwarp.cli.dev;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;

/** A game that a new project can start from. Each has a folder for its rules, tests and script, and shares all other files. */
public enum Template {
    RACE("race", "click to walk, and reach the coin first"),
    PHYSICS("physics", "steer your puck, and bump the others off the table");

    private final String folder;
    private final String about;

    Template(String folder, String about) {
        this.folder = folder;
        this.about = about;
    }

    String read(String fileName) throws IOException {
        // Maven leaves a .gitignore out of a jar.
        String name = fileName.replaceFirst("^\\.", "");
        String own = "template/" + folder + "/" + name;
        String path = Template.class.getResource(own) == null ? "template/" + name : own;
        try (InputStream in = requireNonNull(Template.class.getResourceAsStream(path))) {
            return new String(in.readAllBytes(), UTF_8).replace("@about@", about);
        }
    }
}
