package dev.mirrorwarp.server;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;

/** Finds a host's addresses. It may block, and is never called on a mirror's thread. */
@FunctionalInterface
public interface Resolver {
    /** The system's resolver, behind the JVM's cache. */
    Resolver SYSTEM = host -> List.of(InetAddress.getAllByName(host));

    List<InetAddress> resolve(String host) throws UnknownHostException;
}
