package dev.mirrorwarp.cli.story;

import static dev.mirrorwarp.cli.web.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.cli.web.Browser;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** One sitting of an author at {@code story play}. It is one test, since browsers and mirrors are slow to start. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class AuthorInBrowserTest {
    private static final String ARABIC = """
            language: ar
            title: الفانوس
            roles:
              ليلى: {start: البيت, gender: feminine, secret: أخفيتِ الزيت.}
            places:
              البيت: {text: ظلام., exits: الساحة}
              الساحة: {text: مطر., exits: البيت, needs: you have الفانوس}
            items:
              الفانوس: {in: البيت, text: من نحاس.}
            endings:
              النور: {when: الفانوس is in الساحة, text: أضاءت الساحة.}
            """;
    private static final String FRENCH = """
            language: fr
            title: La Lanterne
            roles:
              léa: {secret: Léa a caché l’huile.}
              noé: {secret: Noé a cassé la mèche.}
            places:
              la maison: {exits: la cour}
              la cour: {name: "<i>la cour</i>", exits: la maison}
            flags: [oubli]
            beats:
              aube: {wait: 1h, tell: Le jour se lève.}
            endings:
              réveil: {when: aube happened, text: Fin.}
            """;

    @TempDir
    Path folder;

    private StoryServer server;
    private StoryWatcher watcher;

    @AfterEach
    void stop() {
        if (server != null) {
            watcher.close();
            server.close();
        }
    }

    @Test
    void anAuthorWritesTriesAndRestarts() throws IOException {
        try (Browser page = new Browser(1_200, 800)) {
            Files.writeString(file(), ARABIC.replace("start: البيت", "start: <b>القصر</b>"));
            start(0);
            page.becomePhone(390, 760);
            page.open(server.url());
            assertThat(page.find("#mistakes li").getText()).contains("story.yaml:4: unknown place \"<b>القصر</b>\"");

            save(ARABIC);
            playsInArabic(page);

            save(FRENCH.replace("exits: la cour", "exits: la cuor"));
            assertThat(page.find("#mistakes li").getText()).contains(":7: unknown place");
            assertThat(page.texts("#ending")).containsExactly("النور");
            save(FRENCH);
            eventually(() -> assertThat(page.texts("#choose, #notice"))
                    .containsExactly(
                            "L’histoire a été relancée\u00A0: ceci est une nouvelle partie.", "Choisissez votre rôle"));
            assertThat(page.script("return document.documentElement.lang + document.dir"))
                    .isEqualTo("frltr");

            keepsTwoRoles(page);
            showsTheMap(page);
            outlivesTheCommand(page);
        }
    }

    private static void playsInArabic(Browser page) {
        StringBuilder seen = new StringBuilder();
        for (String button : List.of(
                "#roles button",
                "#enter",
                "#exits .barred",
                "#things li li:nth-child(2) button",
                "#exits button:not(.barred)")) {
            page.find(button);
            seen.append(wordsOn(page));
            assertThat(page.outOfSight("h1, #invite")).isEmpty();
            page.script("document.querySelector(arguments[0]).click()", button);
        }
        page.find("#download");
        eventually(() ->
                assertThat(download(page)).contains("## البيت", "أخذت ليلى الفانوس.", "> من نحاس.", "أضاءت الساحة."));
        assertThat(seen + wordsOn(page) + download(page))
                .contains("أنتِ ليلى", "الطريق إلى الساحة مسدود.")
                .doesNotContainPattern("[A-Za-z]");
        assertThat(page.script("return getComputedStyle(document.querySelector('#narration p')).direction"))
                .isEqualTo("rtl");
    }

    private static void keepsTwoRoles(Browser page) {
        page.find("#roles li:nth-child(1) button").click();
        page.find("#enter").click();
        page.find("#invite").click();
        String link = String.valueOf(page.find("#link").getDomProperty("value"));

        page.openTab(URI.create(link + "."));
        page.find("#roles li:nth-child(2) button").click();
        assertThat(page.find("#wings .secret p").getText()).isEqualTo("Noé a cassé la mèche.");
        page.find("#enter").click();
        assertThat(page.find("#company h4").getText()).startsWith("Léa");

        for (String stray : List.of(")", "%20")) {
            page.replaceTab(URI.create(link + stray));
            assertThat(page.find("#company h4").getText()).startsWith("Léa");
        }

        page.find("#scene .give-up summary").click();
        page.find("#scene .give-up button").click();
        eventually(() -> assertThat(page.texts("#roles small")).containsExactly("Pris", "Libre"));

        page.open(URI.create(link.substring(0, link.length() - 1)));
        assertThat(page.find("#problem p").getText()).startsWith("Cette partie n’existe pas.");
    }

    private void showsTheMap(Browser page) {
        page.open(server.url().resolve("author/"));

        assertThat(page.find("#warnings li").getText()).contains(":9: warning: flag \"oubli\" has no effect");
        assertThat(page.texts("article h4 bdi")).containsExactly("la maison", "<i>la cour</i>", "aube", "réveil");
        assertThat(page.texts("#endings .aside")).containsExactly("when: aube happened", "a shortest way has 2 steps");
        eventually(() -> assertThat(page.script("return document.querySelectorAll('#places g').length"))
                .isEqualTo(2L));
        assertThat(page.outOfSight("#places .card")).isEmpty();
    }

    private void outlivesTheCommand(Browser page) {
        page.open(server.url());
        page.find("#roles button").click();
        page.find("#enter");
        int port = server.url().getPort();

        stop();
        eventually(() -> assertThat(page.texts("#notice")).containsExactly("La connexion est perdue. Nouvel essai…"));
        assertThat(page.script("return document.querySelector('#home').hidden")).isEqualTo(true);
        start(port);

        eventually(() -> assertThat(page.texts("#roles small")).containsExactly("Libre", "Libre"));
        page.find("#roles button").click();
        page.find("#enter");
    }

    private void start(int port) {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        server = new StoryServer(port);
        watcher = new StoryWatcher(file(), server, nowhere, nowhere);
        watcher.load();
    }

    /** As an editor that replaces the file does. */
    private void save(String story) throws IOException {
        Files.move(Files.writeString(folder.resolve("draft"), story), file(), StandardCopyOption.REPLACE_EXISTING);
        watcher.poll();
        watcher.poll();
    }

    private Path file() {
        return folder.resolve("story.yaml");
    }

    /** What is on the screen, and what a screen reader is told. */
    private static String wordsOn(Browser page) {
        return String.valueOf(page.script("""
                const hints = [...document.querySelectorAll("*")].map((each) => [each.ariaLabel, each.placeholder, each.dataset.note]);
                return [document.title, document.body.innerText, ...hints].flat().join(" ");
                """));
    }

    static String download(Browser page) {
        return (String)
                page.script("return fetch(arguments[0].href).then(file => file.text())", page.find("#download"));
    }
}
