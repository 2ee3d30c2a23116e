package dev.mirrorwarp.core.rules;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The name on disk and in exports of one of the engine's timers. It starts with a dollar sign, and never changes. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@interface StoredAs {
    String value();
}
