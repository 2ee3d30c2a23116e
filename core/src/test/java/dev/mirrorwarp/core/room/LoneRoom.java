package dev.mirrorwarp.core.room;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.RoomLoader;
import dev.mirrorwarp.core.event.RoomSummary;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.room.shedding.Shedding;
import dev.mirrorwarp.core.room.timeline.RecordingScope;
import dev.mirrorwarp.core.room.timeline.Scheme;
import dev.mirrorwarp.core.rules.GameRules;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** A room with no mirror around it. A test gives it other mirrors' events, and its turns. */
final class LoneRoom {
    final Room room;
    long nowMicros = 100_001;

    private final GameRules rules;

    LoneRoom(Game game) {
        rules = new GameRules(game, () -> new Secret(new byte[32]));
        room = new Room(
                "hall",
                rules,
                new RoomSettings("a", Scheme.VERSIONED, new Shedding.Fresh(), 150_000, 16_666, RecordingScope.NONE),
                new EventSource() {
                    @Override
                    public OwnEvent stamp(Function<Stamp, Event> maker) {
                        throw new AssertionError("it has no commands");
                    }

                    @Override
                    public long gameMicros() {
                        return nowMicros;
                    }
                },
                new RoomLoader() {
                    @Override
                    public List<Row> nextPage() {
                        return List.of();
                    }

                    @Override
                    public void verify(RoomSummary loaded) {}
                },
                1);
    }

    /** A command of Ada's, whose number is its stamp's. */
    void receive(Stamp stamp, boolean seated, Record command) {
        int type = rules.commands().numberOf(command);
        room.receive(
                new Event(
                        new Header(stamp, "hall", new PlayerId("ada"), stamp.sequence(), seated, false, null),
                        type,
                        rules.commands().codec(type).encode(command)),
                null);
    }

    /** A turn of one step. */
    TurnOutput turn(long costMicros, long finalCut, boolean asksForUpdate) {
        RoomTurn turn = new RoomTurn(
                room,
                new TurnInput(
                        nowMicros, nowMicros, finalCut, List.of(), true, asksForUpdate, Long.MAX_VALUE, 0, Set.of()),
                RoomTurn::output);
        turn.step(0);
        nowMicros += costMicros;
        turn.finish(costMicros);
        return turn.output();
    }
}
