package dev.mirrorwarp.server.admin;

import dev.mirrorwarp.api.internal.Texts;
import dev.mirrorwarp.server.Hooks.Response;
import dev.mirrorwarp.server.MirrorServer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A line for each action that the admin port has taken: who asked, for what, and the answer. */
final class AuditLog {
    private static final Logger LOG = LoggerFactory.getLogger(MirrorServer.class.getName() + ".audit");

    /** Enough for any request that is within the limits on names, keys and reasons. */
    private static final int MAX_LENGTH = 4_096;

    /** What would break a line, or hide part of it. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    private final String mirror;

    AuditLog(String mirror) {
        this.mirror = mirror;
    }

    /** A server command's value is left out, since it may be private. */
    void write(String caller, String path, ApiRequest request, Response answer) {
        if (LOG.isInfoEnabled()) {
            LOG.info(
                    "{}: {} asked {} {} and got {} {}",
                    mirror,
                    caller,
                    path,
                    printable(request.describe()),
                    answer.status(),
                    printable(answer.body().strip()));
        }
    }

    /** Escapes as JSON does, so that a name can be read back exactly. */
    static String printable(String json) {
        return UNPRINTABLE
                .matcher(Texts.shortened(json, MAX_LENGTH))
                .replaceAll(found -> Matcher.quoteReplacement(found.group()
                        .chars()
                        .mapToObj(unit -> "\\u%04x".formatted(unit))
                        .collect(Collectors.joining())));
    }
}
