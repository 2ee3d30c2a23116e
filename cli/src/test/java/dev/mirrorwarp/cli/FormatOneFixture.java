package dev.mirrorwarp.cli;

import dev.mirrorwarp.cli.Guild.Hero;
import dev.mirrorwarp.cli.Guild.Pouch;
import dev.mirrorwarp.cli.Guild.Sword;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What {@link FormatOneFixtureWriter} put in the stored world, and {@link FormatOneTest} expects of it. */
final class FormatOneFixture {
    static final Path FOLDER = Path.of("src/test/resources/format-1");
    static final Path EXPORT = FOLDER.resolve("export.json");

    /** What differs each time the world is written: the guests' names and credentials, and an effect's id. */
    static final Path FACTS = FOLDER.resolve("facts.properties");

    /** Ann is connected. Bo is away, with his grace period almost over. Eve has left. */
    static final String HALL = "hall";

    /** It is full: Cy is away, and Di is connected. */
    static final String NUMBERED = "room-1";

    /** Fay is connected, and the repeating timer runs here. */
    static final String TOKYO = "東京 café 🎲";

    /** It is empty, and about to close. */
    static final String CELLAR = "cellar";

    static final Hero ADA = new Hero("ada", "Milan", new Sword(7, Optional.of("ᚠ \"fehu\"\n")));
    static final Hero BRAM = new Hero("bram", "Milan", new Sword(-1, Optional.empty()));
    static final Hero CHIYO = new Hero("千代", "Kyoto", new Pouch(Map.of("ruby", Long.MAX_VALUE), List.of(0.1, -0.0)));

    private FormatOneFixture() {}
}
