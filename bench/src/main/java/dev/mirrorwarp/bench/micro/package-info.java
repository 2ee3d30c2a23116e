/** JMH benchmarks of the codec and the timeline, with what each allocates. */
@NullMarked
package dev.mirrorwarp.bench.micro;

import org.jspecify.annotations.NullMarked;
