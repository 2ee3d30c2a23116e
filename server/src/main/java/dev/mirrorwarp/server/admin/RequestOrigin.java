package dev.mirrorwarp.server.admin;

import io.netty.handler.codec.http.HttpHeaders;

/** Who has made a request, as far as a browser's headers tell. A page cannot forge those. */
enum RequestOrigin {
    /** A program, or a person who typed the address. */
    NO_PAGE,
    /** A page of the admin port's own origin. After DNS rebinding that is another site's, but it still lacks the token. */
    OWN_PAGE,
    OTHER_PAGE;

    static RequestOrigin of(HttpHeaders headers) {
        String site = headers.get("Sec-Fetch-Site");
        String origin = headers.get("Origin");
        if (site != null && !site.equals("none")) {
            // It holds behind a proxy too, where the host may differ from the origin.
            return site.equals("same-origin") ? OWN_PAGE : OTHER_PAGE;
        } else if (origin == null) {
            return NO_PAGE;
        }
        // Browsers send no Sec-Fetch-Site over plain HTTP, except to loopback.
        String host = headers.get("Host");
        return host != null && origin.equalsIgnoreCase("http://" + host) ? OWN_PAGE : OTHER_PAGE;
    }
}
