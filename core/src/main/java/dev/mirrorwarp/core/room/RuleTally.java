package dev.mirrorwarp.core.room;

import dev.mirrorwarp.core.rules.RuleId;

/** How often one rule has run, and for how long. */
public final class RuleTally {
    private final RuleId rule;
    private long runs;
    private long reruns;
    private long failures;
    private long micros;

    public RuleTally(RuleId rule) {
        this.rule = rule;
    }

    public RuleId rule() {
        return rule;
    }

    /** Re-runs included. */
    public long runs() {
        return runs;
    }

    public long reruns() {
        return reruns;
    }

    /** The runs that threw, or that the mesh failed as runaways. A rejection is no failure. */
    public long failures() {
        return failures;
    }

    public long micros() {
        return micros;
    }

    public void add(RuleTally other) {
        runs += other.runs;
        reruns += other.reruns;
        failures += other.failures;
        micros += other.micros;
    }

    void addRun(boolean first, boolean failed) {
        runs++;
        reruns += first ? 0 : 1;
        failures += failed ? 1 : 0;
    }

    void addMicros(long more) {
        micros += more;
    }
}
