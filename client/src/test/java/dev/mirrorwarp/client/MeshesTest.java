package dev.mirrorwarp.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class MeshesTest {
    @Test
    void agreesWithTheVectorsThatTheBrowserClientAlsoMeets() throws IOException {
        List<String> lines = Files.readAllLines(Path.of("src/test/resources/mesh-vectors.tsv"));

        assertThat(lines).isNotEmpty().allSatisfy(line -> {
            String[] cells = line.split("\t", -1);
            assertThat(Meshes.of(cells[0], List.of(cells[1].split(",", -1)))).isEqualTo(cells[2]);
        });
    }

    @Test
    void aFourthMeshTakesAQuarterOfTheRoomsAndMovesNoOthers() {
        int moved = 0;
        for (int number = 0; number < 10_000; number++) {
            String before = Meshes.of("room" + number, List.of("a", "b", "c"));
            String after = Meshes.of("room" + number, List.of("d", "c", "b", "a"));
            assertThat(after).isIn(before, "d");
            moved += after.equals("d") ? 1 : 0;
        }
        assertThat(moved).isBetween(2_300, 2_700);
    }
}
