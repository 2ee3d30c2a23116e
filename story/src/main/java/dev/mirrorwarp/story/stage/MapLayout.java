package dev.mirrorwarp.story.stage;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.story.script.Story;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Lays a story's places out on a grid, once, so that a player's map grows without shifting. */
final class MapLayout {
    /** Narrow enough for a phone. */
    private static final int COLUMNS = 3;

    private record Cell(int column, int row) {}

    private final Story story;
    private final Map<String, Cell> cells = new LinkedHashMap<>();

    MapLayout(Story story) {
        this.story = story;
        for (String root : story.places().keySet()) {
            Deque<String> open = new ArrayDeque<>(List.of(root));
            while (!open.isEmpty()) {
                String place = open.remove();
                if (!cells.containsKey(place)) {
                    cells.put(place, cellFor(place));
                    open.addAll(exitsOf(place));
                }
            }
        }
    }

    /** The places that a role has visited, and those that it has seen an exit to. */
    List<PageModel.Landmark> knownTo(String role, String here, Stage stage) {
        List<String> visited = cells.keySet().stream()
                .filter(place -> stage.hasBeen(role, place))
                .toList();
        Set<String> known = new LinkedHashSet<>(visited);
        visited.forEach(place -> known.addAll(exitsOf(place)));
        return known.stream()
                .map(place -> {
                    Cell cell = requireNonNull(cells.get(place));
                    boolean seen = visited.contains(place);
                    String name = story.messages().capitalize(story.place(place).name());
                    return new PageModel.Landmark(
                            place,
                            name,
                            cell.column,
                            cell.row,
                            place.equals(here),
                            seen,
                            seen ? exitsOf(place) : List.of(),
                            seen ? describeExits(place) : story.messages().format("map.unvisited"));
                })
                .toList();
    }

    private String describeExits(String place) {
        List<String> names =
                exitsOf(place).stream().map(exit -> story.place(exit).name()).toList();
        return names.isEmpty()
                ? story.messages().format("map.dead_end")
                : story.messages().format("map.leads", "names", story.messages().list(names));
    }

    /** The free cell nearest to the place's neighbours. One that leads on takes the middle, and leaves the sides to dead ends. */
    private Cell cellFor(String place) {
        List<Cell> neighbours = cells.entrySet().stream()
                .filter(other -> exitsOf(other.getKey()).contains(place)
                        || exitsOf(place).contains(other.getKey()))
                .map(Map.Entry::getValue)
                .toList();
        boolean leadsOn = cells.isEmpty() || exitsOf(place).stream().anyMatch(exit -> !cells.containsKey(exit));
        Set<Cell> taken = new HashSet<>(cells.values());
        return IntStream.range(0, COLUMNS * (cells.size() + 1))
                .mapToObj(index -> new Cell(index % COLUMNS, index / COLUMNS))
                .filter(cell -> !taken.contains(cell))
                .min(Comparator.comparingInt(cell -> ((cell.column == COLUMNS / 2) == leadsOn ? 0 : 3)
                        + neighbours.stream()
                                .mapToInt(other -> 2 * distanceSquared(cell, other))
                                .sum()))
                .orElseThrow();
    }

    private static int distanceSquared(Cell a, Cell b) {
        return (a.column - b.column) * (a.column - b.column) + (a.row - b.row) * (a.row - b.row);
    }

    private List<String> exitsOf(String place) {
        return story.place(place).exits().stream().map(Story.Exit::to).toList();
    }
}
