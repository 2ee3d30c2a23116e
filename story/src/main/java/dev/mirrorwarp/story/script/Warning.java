package dev.mirrorwarp.story.script;

/** Something that a story's author probably did not mean. The story can be played all the same. */
public record Warning(int line, String message) {}
