package dev.mirrorwarp.core.recording;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Ruling;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import dev.mirrorwarp.wire.MalformedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Encodes a block's cuts. Like goes with like, in four columns, since bytes that repeat compress far better with no noise between them.
 * A command's sequence number, command number and payload are written as their difference from the last of their kind.
 */
final class CutColumns {
    private static final Codec<Ruling> RULINGS = Codec.of(Ruling.class);
    private static final Codec<Audience> AUDIENCES = Codec.of(Audience.class);

    // An event's flags.
    private static final int COMMAND = 1;
    private static final int SEATED = 2;
    private static final int CAPPED = 4;
    private static final int PAYLOAD = 8;
    private static final int DIGEST = 16;
    private static final int RESULT = 32;

    /** What a player's last command had. */
    private static final class Sender {
        final int index;
        final PlayerId player;
        int mirror;
        long number;
        final Map<Integer, Bytes> payloads = new HashMap<>();

        Sender(int index, PlayerId player) {
            this.index = index;
            this.player = player;
        }
    }

    private CutColumns() {}

    static final class Encoder {
        private final ByteWriter structure = new ByteWriter();
        private final ByteWriter noise = new ByteWriter();
        private final ByteWriter payloads = new ByteWriter();
        private final ByteWriter values = new ByteWriter();
        private final Map<PlayerId, Sender> senders = new HashMap<>();
        private final Map<Integer, Long> sequences = new HashMap<>();
        private long lastCut;
        private long commandMicros;
        private long timerMicros;

        void add(RecordedCut cut) {
            structure.unsigned(cut.number() - lastCut);
            lastCut = cut.number();
            commandMicros = Cuts.micros(lastCut - 1);
            timerMicros = commandMicros;
            noise.fixed64(cut.hash()).raw(cut.seed());
            structure.list(cut.messages(), row -> write(row, structure, values));
            structure.list(cut.rulings(), ruling -> RULINGS.write(ruling, structure));
            structure.list(cut.events(), this::add);
        }

        int length() {
            return structure.length() + noise.length() + payloads.length() + values.length();
        }

        ByteWriter finish() {
            ByteWriter out = new ByteWriter(length() + 20);
            // The end is what the next block is compressed against.
            List.of(noise, values, payloads, structure)
                    .forEach(column -> out.unsigned(column.length()).raw(column));
            return out;
        }

        private void add(RecordedEvent event) {
            Header header = event.header();
            boolean hasResult = event.outcome() != Outcome.APPLIED
                    || !event.reason().isEmpty()
                    || !event.writes().isEmpty()
                    || !event.effects().isEmpty();
            structure.u8(
                    (header == null ? 0 : COMMAND | (header.seated() ? SEATED : 0) | (header.capped() ? CAPPED : 0))
                            | (event.payload() == null ? 0 : PAYLOAD)
                            | (event.digest() == 0 ? 0 : DIGEST)
                            | (hasResult ? RESULT : 0));
            if (header == null) {
                structure.unsigned(event.stamp().micros() - timerMicros);
                timerMicros = event.stamp().micros();
            } else {
                add(header, event.type(), event.payload());
            }
            if (event.digest() != 0) {
                noise.unsigned(event.digest());
            }
            if (hasResult) {
                structure.choice(event.outcome()).text(event.reason());
                structure.list(event.writes(), row -> write(row, structure, values));
                structure.list(event.effects(), effect -> {
                    AUDIENCES.write(effect.audience(), structure.unsigned(effect.type()));
                    values.bytes(effect.payload());
                });
            }
        }

        private void add(Header header, int type, @Nullable Bytes payload) {
            Stamp stamp = header.stamp();
            noise.unsigned(stamp.micros() - commandMicros);
            commandMicros = stamp.micros();
            int known = senders.size();
            Sender sender = senders.computeIfAbsent(header.player(), player -> new Sender(known, player));
            structure.unsigned(sender.index);
            if (sender.index == known) {
                structure.text(header.player().name());
            }
            structure
                    .signed(stamp.mirror() - sender.mirror)
                    .signed(stamp.sequence() - sequences.getOrDefault(stamp.mirror(), 0L))
                    .unsigned(header.number() == Header.UNNUMBERED ? 0 : 1);
            sender.mirror = stamp.mirror();
            sequences.put(stamp.mirror(), stamp.sequence());
            if (header.number() != Header.UNNUMBERED) {
                structure.signed(header.number() - sender.number);
                sender.number = header.number();
            }
            if (payload != null) {
                structure.unsigned(type);
                payloads.bytes(xor(payload, sender.payloads.put(type, payload)));
            }
        }
    }

    /** Throws {@link MalformedException} at what an encoder would not have written. */
    static final class Decoder {
        private final String room;
        private final ByteReader noise;
        private final ByteReader values;
        private final ByteReader payloads;
        private final ByteReader structure;
        private final List<Sender> senders = new ArrayList<>();
        private final Map<Integer, Long> sequences = new HashMap<>();
        private long lastCut;
        private long commandMicros;
        private long timerMicros;

        Decoder(String room, ByteReader block) {
            this.room = room;
            noise = block.bytes().reader();
            values = block.bytes().reader();
            payloads = block.bytes().reader();
            structure = block.bytes().reader();
        }

        boolean hasNext() {
            return structure.remaining() > 0;
        }

        RecordedCut next() {
            lastCut += structure.unsigned();
            commandMicros = Cuts.micros(lastCut - 1);
            timerMicros = commandMicros;
            return new RecordedCut(
                    lastCut,
                    noise.fixed64(),
                    noise.raw(Secret.MIN_BYTES),
                    structure.list(() -> readRow(structure, values)),
                    structure.list(() -> RULINGS.read(structure)),
                    structure.list(this::readEvent));
        }

        private RecordedEvent readEvent() {
            int flags = structure.u8();
            Header header = null;
            int type = 0;
            Bytes payload = null;
            if ((flags & COMMAND) == 0) {
                timerMicros += structure.unsigned();
            } else {
                Sender sender = readSender();
                header = readHeader(sender, flags);
                if ((flags & PAYLOAD) != 0) {
                    type = structure.below(Integer.MAX_VALUE);
                    payload = xor(payloads.bytes(), sender.payloads.get(type));
                    sender.payloads.put(type, payload);
                }
            }
            Stamp stamp = header == null ? new Stamp(timerMicros, 0, 0) : header.stamp();
            if (stamp.cut() != lastCut) {
                throw new MalformedException("an event is outside its cut");
            }
            int digest = (flags & DIGEST) == 0 ? 0 : noise.below(Integer.MAX_VALUE);
            if ((flags & RESULT) == 0) {
                return new RecordedEvent(
                        stamp, header, type, payload, Outcome.APPLIED, "", List.of(), digest, List.of());
            }
            return new RecordedEvent(
                    stamp,
                    header,
                    type,
                    payload,
                    structure.choice(Outcome.values()),
                    structure.text(),
                    structure.list(() -> readRow(structure, values)),
                    digest,
                    structure.list(() -> readEffect(stamp)));
        }

        private Sender readSender() {
            int index = structure.below(senders.size() + 1);
            if (index == senders.size()) {
                senders.add(new Sender(index, new PlayerId(structure.text())));
            }
            return senders.get(index);
        }

        private Header readHeader(Sender sender, int flags) {
            commandMicros += noise.unsigned();
            sender.mirror += (int) structure.signed();
            long sequence = sequences.merge(sender.mirror, structure.signed(), Long::sum);
            long number = Header.UNNUMBERED;
            if (structure.bool()) {
                sender.number += structure.signed();
                number = sender.number;
            }
            return new Header(
                    new Stamp(commandMicros, sender.mirror, sequence),
                    room,
                    sender.player,
                    number,
                    (flags & SEATED) != 0,
                    (flags & CAPPED) != 0,
                    null);
        }

        /** Its true id comes of running its rule. */
        private EmittedEffect readEffect(Stamp stamp) {
            int type = structure.below(Integer.MAX_VALUE);
            return new EmittedEffect(
                    stamp.id(values.position()),
                    room,
                    AUDIENCES.read(structure),
                    type,
                    values.bytes(),
                    new RecordedEvent.Undecoded());
        }
    }

    static void write(Row row, ByteWriter keys, ByteWriter values) {
        Value value = row.value();
        row.key().write(keys).unsigned(value == null ? 0 : value.bytes().length() + 1);
        if (value != null) {
            values.raw(value.bytes());
        }
    }

    static Row readRow(ByteReader keys, ByteReader values) {
        Key key = Key.read(keys);
        int length = keys.below(Integer.MAX_VALUE) - 1;
        return new Row(key, length < 0 ? null : new Value(values.raw(length), null));
    }

    /** Makes zeros of what two payloads of one length have in common, and undoes that. */
    private static Bytes xor(Bytes payload, @Nullable Bytes last) {
        if (last == null || last.length() != payload.length()) {
            return payload;
        }
        byte[] result = payload.toArray();
        ByteReader other = last.reader();
        for (int i = 0; i < result.length; i++) {
            result[i] ^= (byte) other.u8();
        }
        return Bytes.copyOf(result);
    }
}
