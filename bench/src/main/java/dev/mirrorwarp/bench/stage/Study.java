package dev.mirrorwarp.bench.stage;

/** One question, and the contestants that answer it. */
public interface Study {
    /** Installs what it needs. All studies do so before any runs, so that what is missing shows at once. */
    default void prepare() throws Exception {}

    void run(Stage stage) throws Exception;
}
