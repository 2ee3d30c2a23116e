package dev.mirrorwarp.sim.kit;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.State;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;

/** Players pay each other, and the backend grants gold. */
final class Bank {
    record Pay(PlayerId to, int gold) {}

    record Paid(PlayerId by, int gold) {}

    record Grant(PlayerId to, int gold) {}

    static final Table<PlayerId, Integer> GOLD =
            Table.of("gold", PlayerId.class, Integer.class).orElse(0);

    private Bank() {}

    static Game.Builder builder() {
        return Game.builder("bank")
                .show(GOLD, Audience.owner())
                .effect(Paid.class)
                .onJoin(world -> world.put(GOLD, world.player(), 100))
                .command(Pay.class, (pay, world) -> {
                    add(world.player(), -pay.gold, world);
                    add(pay.to, pay.gold, world);
                    world.emit(Audience.only(pay.to), new Paid(world.player(), pay.gold));
                })
                .serverCommand(Grant.class, (grant, world) -> add(grant.to, grant.gold, world));
    }

    static boolean conservesGold(State state) {
        return state.scan(GOLD).values().stream().mapToInt(gold -> gold).sum()
                == 100 * state.players().size();
    }

    private static void add(PlayerId player, int gold, World world) {
        if (world.get(GOLD, player) + gold < 0) {
            throw world.reject("too poor");
        }
        world.put(GOLD, player, world.get(GOLD, player) + gold);
    }
}
