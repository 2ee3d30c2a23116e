package dev.mirrorwarp.cli.demo;

import static dev.mirrorwarp.arena.Arena.FIELD;

import dev.mirrorwarp.arena.Point;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds ways round the walls, by a breadth-first search of a grid on whose lines all walls lie. */
final class PathFinder {
    private static final int CELL = 20;
    private static final int[][] STEPS = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    private static final List<Point> NODES = IntStream.range(1, (int) FIELD.width() / CELL)
            .boxed()
            .flatMap(x -> IntStream.range(1, (int) FIELD.height() / CELL).mapToObj(y -> new Point(x * CELL, y * CELL)))
            .filter(node -> FIELD.allowsStep(node, node))
            .toList();
    private static final Set<Point> FREE = Set.copyOf(NODES);

    private PathFinder() {}

    static Point anywhere(Random random) {
        return NODES.get(random.nextInt(NODES.size()));
    }

    /** Whether a path's next point is still near. */
    static boolean leadsOn(Point from, Point next) {
        return from.distanceTo(next) < 1.5 * CELL && FIELD.isInSight(from, next);
    }

    /** The points to pass, in order; none if there is no way. */
    static Deque<Point> between(Point from, Point to) {
        Point start = nearest(from);
        Point goal = nearest(to);
        Map<Point, Point> onward = new HashMap<>(Map.of(goal, goal));
        Queue<Point> frontier = new ArrayDeque<>(List.of(goal));
        while (!frontier.isEmpty() && !onward.containsKey(start)) {
            Point node = frontier.remove();
            for (int[] step : STEPS) {
                Point next = new Point(node.x() + step[0] * CELL, node.y() + step[1] * CELL);
                // A diagonal must not cut a corner.
                if (FREE.contains(next)
                        && FREE.contains(new Point(node.x(), next.y()))
                        && FREE.contains(new Point(next.x(), node.y()))
                        && onward.putIfAbsent(next, node) == null) {
                    frontier.add(next);
                }
            }
        }
        Deque<Point> path = new ArrayDeque<>();
        for (Point node = start; onward.containsKey(node) && !node.equals(path.peekLast()); node = onward.get(node)) {
            path.add(node);
        }
        return path;
    }

    private static Point nearest(Point at) {
        return new Point(CELL * Math.rint(at.x() / CELL), CELL * Math.rint(at.y() / CELL));
    }
}
