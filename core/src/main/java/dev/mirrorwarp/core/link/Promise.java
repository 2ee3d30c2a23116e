package dev.mirrorwarp.core.link;

/** Every event of a stream that is stamped before {@code micros} has a number up to {@code sequence}. */
record Promise(long micros, long sequence) {}
