/** Self-contained pages of charts and tables. */
@NullMarked
package dev.mirrorwarp.lab.report;

import org.jspecify.annotations.NullMarked;
