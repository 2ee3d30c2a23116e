package dev.mirrorwarp.bench.harness;

/** One question, and the trials that answer it. */
public interface Study {
    /**
     * Installs what the study needs. All studies are prepared before any runs, so that a missing tool shows at once.
     */
    default void prepare() throws Exception {}

    void run(Harness harness) throws Exception;
}
