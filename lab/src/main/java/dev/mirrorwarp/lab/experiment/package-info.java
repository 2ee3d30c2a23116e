/** The papers' experiments: generated traces, played by the replay's drivers over several seeds. */
@NullMarked
package dev.mirrorwarp.lab.experiment;

import org.jspecify.annotations.NullMarked;
