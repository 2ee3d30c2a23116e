package dev.mirrorwarp.cli.dev;

import java.net.URI;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts {@code injected/page.js} into a game's pages. */
final class PageScript {
    /** Where the mirrors serve it. */
    static final String PATH = "/mirrorwarp-dev/";

    /** A script before the doctype would switch the page to quirks mode. One in a comment or further down is only text. */
    private static final Pattern DOCTYPE =
            Pattern.compile("(?is)\\uFEFF?(?:\\s|<!--.*?-->|<\\?[^>]*>)*+<!doctype[^>]*>");

    private PageScript() {}

    /** It goes before the page's own scripts, to hear their errors, and adds no line, so that their line numbers hold. */
    static String addTo(String html, URI devServer, String edition) {
        Matcher doctype = DOCTYPE.matcher(html);
        int start = doctype.lookingAt() ? doctype.end() : html.startsWith("\uFEFF") ? 1 : 0;
        String script = "<script src=\"%spage.js\" data-server=\"%s\" data-edition=\"%s\"></script>"
                .formatted(PATH, devServer, edition);
        return html.substring(0, start) + script + html.substring(start);
    }
}
