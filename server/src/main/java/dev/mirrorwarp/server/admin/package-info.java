/** Internal: the admin port, which serves probes, metrics, status and the backend's HTTP API. */
@NullMarked
package dev.mirrorwarp.server.admin;

import org.jspecify.annotations.NullMarked;
