package dev.mirrorwarp.api.internal;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Fixes the number under which a case of a sealed interface is encoded. Without it cases are numbered by name, so that
 * renaming one would change stored bytes. Either all cases of an interface have one, counting from 0, or none has.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Tag {
    int value();
}
