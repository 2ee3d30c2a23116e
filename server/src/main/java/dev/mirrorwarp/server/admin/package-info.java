/** Internal: the admin port, which serves probes, metrics, status, the backend's HTTP API and the console. */
@NullMarked
package dev.mirrorwarp.server.admin;

import org.jspecify.annotations.NullMarked;
