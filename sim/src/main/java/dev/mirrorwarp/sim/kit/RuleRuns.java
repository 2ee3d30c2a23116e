package dev.mirrorwarp.sim.kit;

/** How often one mirror has run one rule: for how many events, and how many times in all. */
public record RuleRuns(long events, long runs) {
    /** 1 if nothing was rolled back. */
    public double perEvent() {
        return (double) runs / (double) events;
    }
}
