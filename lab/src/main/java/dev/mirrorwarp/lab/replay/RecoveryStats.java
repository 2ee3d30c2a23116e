package dev.mirrorwarp.lab.replay;

import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.annotation.JsonNaming;

/**
 * How a match bore its faults, asked for or not. Each time is the longest of its kind.
 *
 * @param moves how often a player had to find a home
 * @param evictions how often a running mirror was put out of the mesh
 * @param othersPauseMs from when a row was due until its home ran it, for players who were not moving
 * @param failoverMs from a home's fault until another had run all that its players sent again
 * @param finalityGapMs from one final cut to the next
 */
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public record RecoveryStats(int moves, int evictions, double othersPauseMs, double failoverMs, double finalityGapMs) {}
