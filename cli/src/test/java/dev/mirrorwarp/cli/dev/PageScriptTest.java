package dev.mirrorwarp.cli.dev;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PageScriptTest {
    /** The bar is where the script belongs. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "<!DOCTYPE html>|<p>",
                "\uFEFF\n<!doctype html>|<p>",
                "\uFEFF|<p>",
                "<?xml version=\"1.0\"?><!doctype html>|<p>",
                "<!-- Keep the\n<!doctype html> below. -->\n<!doctype html>|<p>",
                "|<!-- a --><script>frame.srcdoc = '<!-- b --><!doctype html>'</script>"
            })
    void theScriptFollowsThePagesOwnDoctypeAndNoOther(String page) {
        String edited = PageScript.addTo(page.replace("|", ""), URI.create("http://127.0.0.1/"), "1");

        assertThat(edited.replaceFirst("<script src=[^>]*></script>", "|")).isEqualTo(page);
    }
}
