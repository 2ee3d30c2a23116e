package dev.mirrorwarp.core.store;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Id;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Receipts;
import dev.mirrorwarp.core.event.RoomSummary;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import dev.mirrorwarp.wire.MalformedException;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Encodes cuts and their parts, for the disk and for other mirrors. Receipts are not part of the world, and stay behind. Rows'
 * values are left as bytes.
 */
public final class CutCodec {
    private static final Codec<Audience> AUDIENCES = Codec.of(Audience.class);
    private static final Codec<Id> IDS = Codec.of(Id.class);

    /** Stands for the value of an effect that is not decoded. */
    record Opaque() {}

    /** Leaves effects as bytes too, for what another version of the game stored. */
    static final CutCodec OPAQUE = new CutCodec((type, payload) -> new Opaque());

    private final BiFunction<Integer, Bytes, Record> effects;

    public CutCodec(GameRules rules) {
        this((type, payload) -> {
            if (type >= rules.effects().all().size()) {
                throw new MalformedException("the game has no such effect");
            }
            return rules.effects().codec(type).decode(payload);
        });
    }

    private CutCodec(BiFunction<Integer, Bytes, Record> effects) {
        this.effects = effects;
    }

    /** For another mirror. */
    public static ByteWriter write(Cut cut, ByteWriter out) {
        return writeStored(cut, out)
                .list(cut.rooms(), room -> room.after().write(room.before().write(out.text(room.room()))));
    }

    public Cut readCut(ByteReader in) {
        Cut cut = readStored(in);
        List<Cut.RoomChange> rooms =
                in.list(() -> new Cut.RoomChange(in.text(), RoomSummary.read(in), RoomSummary.read(in)));
        return new Cut(cut.number(), cut.hash(), cut.rowSum(), cut.changes(), rooms, cut.effects(), Receipts.NONE);
    }

    public static ByteWriter write(Cut.Change change, ByteWriter out) {
        Value value = change.row().value();
        change.row().key().write(out.text(change.room())).bool(value != null);
        return value == null ? out : out.bytes(value.bytes());
    }

    public static Cut.Change readChange(ByteReader in) {
        return change(in.text(), Key.read(in), in.bool() ? in.bytes() : null);
    }

    /** For the disk, and without the rooms' summaries, which follow from the rows. */
    static ByteWriter writeStored(Cut cut, ByteWriter out) {
        out.unsigned(cut.number()).fixed64(cut.hash()).fixed64(cut.rowSum());
        return out.list(cut.changes(), change -> write(change, out)).list(cut.effects(), effect -> write(effect, out));
    }

    Cut readStored(ByteReader in) {
        return new Cut(
                in.unsigned(),
                in.fixed64(),
                in.fixed64(),
                in.list(() -> readChange(in)),
                List.of(),
                in.list(() -> readEffect(in)),
                Receipts.NONE);
    }

    static Cut.Change readRow(Disk.Item item) {
        ByteReader place = item.key().reader();
        return change(place.text(), Key.read(place), item.value());
    }

    static ByteWriter write(EmittedEffect effect, ByteWriter out) {
        IDS.write(effect.id(), out);
        AUDIENCES.write(effect.audience(), out.text(effect.room()));
        return out.unsigned(effect.type()).bytes(effect.payload());
    }

    EmittedEffect readEffect(ByteReader in) {
        Id id = IDS.read(in);
        String room = in.text();
        Audience audience = AUDIENCES.read(in);
        int type = in.below(Integer.MAX_VALUE);
        Bytes payload = in.bytes();
        return new EmittedEffect(id, room, audience, type, payload, effects.apply(type, payload));
    }

    private static Cut.Change change(String room, Key key, @Nullable Bytes value) {
        return new Cut.Change(room, new Row(key, value == null ? null : new Value(value, null)));
    }
}
