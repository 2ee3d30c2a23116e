package dev.mirrorwarp.bench.harness;

/** One question, and the contestants that answer it. */
public interface Study {
    /** Installs what it needs. All studies do so before any runs, so that what is missing shows at once. */
    default void prepare() throws Exception {}

    void run(Harness harness) throws Exception;
}
