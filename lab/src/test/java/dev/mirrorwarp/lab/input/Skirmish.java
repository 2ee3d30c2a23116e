package dev.mirrorwarp.lab.input;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/**
 * Generates {@code examples/skirmish.csv}. Six players run and rest, shoot at each other, and race for items. To write
 * the file again: {@code java lab/src/test/java/dev/mirrorwarp/lab/input/Skirmish.java > examples/skirmish.csv}.
 */
final class Skirmish {
    private static final List<String> PLAYERS = List.of("ada", "bo", "cy", "di", "ed", "flo");
    private static final int LENGTH_MILLIS = 30_000;
    private static final int MOVE_MILLIS = 40;

    private record Command(int millis, String cells) {}

    private final Random random = new Random(1);
    private final List<Command> commands = new ArrayList<>();

    private Skirmish() {}

    public static void main(String[] args) {
        System.out.print(csv());
    }

    static String csv() {
        Skirmish match = new Skirmish();
        for (String player : PLAYERS) {
            match.add(0, player, "spawn", "", "", "pos/" + player + " hp/" + player + " ammo/" + player);
            match.move(player);
            match.shoot(player);
        }
        match.raceForItems();
        return match.commands.stream()
                .filter(command -> command.millis() < LENGTH_MILLIS)
                .sorted(Comparator.comparingInt(Command::millis))
                .map(command -> command.millis() + "," + command.cells() + "\n")
                .collect(Collectors.joining("", "time_ms,player,action,reads,writes,sets\n", ""));
    }

    private void move(String player) {
        for (int millis = between(1, MOVE_MILLIS); millis < LENGTH_MILLIS; millis += MOVE_MILLIS) {
            add(millis, player, "move", "", "", "pos/" + player);
            if (random.nextInt(60) == 0) {
                millis += between(100, 600);
            }
        }
    }

    private void shoot(String player) {
        for (int millis = between(500, 2000); millis < LENGTH_MILLIS; millis += between(300, 2500)) {
            add(millis, player, "shot", "pos/" + player, "ammo/" + player, "");
            if (random.nextBoolean()) {
                String victim = rivalOf(player);
                add(millis, player, "hit", "pos/" + player + " pos/" + victim, "hp/" + victim, "");
            }
        }
    }

    /** The loser comes too soon to have heard of the winner from across an ocean. */
    private void raceForItems() {
        for (int millis = 1500; millis < LENGTH_MILLIS; millis += between(1500, 3000)) {
            String item = "item/" + between(1, 5);
            String winner = PLAYERS.get(random.nextInt(PLAYERS.size()));
            pickUp(millis, winner, item);
            pickUp(millis + between(1, 60), rivalOf(winner), item);
        }
    }

    private void pickUp(int millis, String player, String item) {
        add(millis, player, "pickup", "pos/" + player, item + " inv/" + player, "");
    }

    private String rivalOf(String player) {
        return PLAYERS.get((PLAYERS.indexOf(player) + between(1, PLAYERS.size())) % PLAYERS.size());
    }

    /** Uses only the method whose algorithm {@link Random} specifies, so that every JDK gives the same file. */
    private int between(int from, int to) {
        return from + random.nextInt(to - from);
    }

    private void add(int millis, String... cells) {
        commands.add(new Command(millis, String.join(",", cells)));
    }
}
