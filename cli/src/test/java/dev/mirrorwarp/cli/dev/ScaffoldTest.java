package dev.mirrorwarp.cli.dev;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.lab.input.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ScaffoldTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void theGameBuildsPassesItsTestsAndHasItsOwnTypes(Template template) throws Exception {
        Path home = folder.resolve("new parent/2 fast");
        Scaffold.write(home, template, "1.2.3");
        Game game = new Project(home, new Javac()).build().game();

        assertThat(game.name()).isEqualTo("2-fast");
        assertThat(home.resolve(Project.TYPES)).hasContent(TypeScriptDeclarations.of(game));
        assertThat(home.resolve("pom.xml"))
                .content()
                .contains(">2-fast<", ">1.2.3<")
                .doesNotContain("@");
        assertThat(home.resolve("README.md")).content().doesNotContain("@");
        assertThat(ProjectTests.run(home)).isEqualTo(2);
        assertThat(game.definition().kinds().get(0).lifecycle().closeAfter())
                .as("when an empty room would lose the scores that the README promises to keep")
                .isNull();
    }

    @Test
    void itsPomNamesOnlyVersionsThatThisBuildUses() throws Exception {
        Scaffold.write(folder, Template.RACE, "1");
        List<String> versions = Pattern.compile("<version>[0-9.]+</version>")
                .matcher(Files.readString(folder.resolve("pom.xml")))
                .results()
                .map(match -> match.group())
                .toList();

        assertThat(Path.of("../pom.xml")).content().contains(versions);
    }

    @ParameterizedTest
    @CsvSource({
        "My Game,my-game",
        "2048,2048",
        "class,class",
        "Café Ünï,cafe-uni",
        "游戏,game",
        "игра 2,2",
        "<a>&\"$1,a-1",
        "..x..,x"
    })
    void anyNameGivesAnIdThatMavenAllows(String name, String id) {
        assertThat(Scaffold.idOf(name)).isEqualTo(id);
    }

    @ParameterizedTest
    @CsvSource({"notes.txt", "pom.xml", ".gitignore"})
    void aFolderInUseIsLeftAlone(String name) throws Exception {
        Path own = Files.writeString(folder.resolve(name), "mine");

        assertThatThrownBy(() -> Scaffold.write(folder, Template.RACE, "1"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("already holds " + name);
        assertThatThrownBy(() -> Scaffold.write(own, Template.RACE, "1")).hasMessageContaining("not a folder");
        assertThat(own).hasContent("mine");
        assertThat(folder.toFile().list()).containsExactly(name);
    }

    @Test
    void aFreshRepositoryWillDo() throws Exception {
        Files.createDirectory(folder.resolve(".git"));
        Scaffold.write(folder, Template.RACE, "1");

        assertThat(folder.resolve(".gitignore")).content().contains("target/");
    }
}
