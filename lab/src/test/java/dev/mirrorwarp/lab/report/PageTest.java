package dev.mirrorwarp.lab.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class PageTest {
    @Test
    void textCannotLeaveItsScriptElement() {
        Page page = new Page(
                "</script><img src=x onerror=alert(1)>",
                new Page.Verdict("</script>", "", true),
                "<!-- 100%s \\u003c é",
                List.of(),
                List.of());

        String html = page.html();

        int start = html.indexOf('>', html.indexOf("application/json")) + 1;
        String json = html.substring(start, html.indexOf('<', start));
        assertThat(JsonMapper.shared().readValue(json, Page.class)).isEqualTo(page);
        assertThat(html).contains("var uPlot=").doesNotContain("<img", "<script src", "<link", "innerHTML");
    }
}
