/** From a configuration file to a running mirror. */
@NullMarked
package dev.mirrorwarp.cli.serve;

import org.jspecify.annotations.NullMarked;
