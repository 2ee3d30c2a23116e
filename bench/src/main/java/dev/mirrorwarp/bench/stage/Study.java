package dev.mirrorwarp.bench.stage;

/** One question, and the contestants that answer it. */
public interface Study {
    void run(Stage stage) throws Exception;
}
