/** Internal. The world on disk: rows, cuts, migration, export and import. */
@NullMarked
package dev.mirrorwarp.core.store;

import org.jspecify.annotations.NullMarked;
