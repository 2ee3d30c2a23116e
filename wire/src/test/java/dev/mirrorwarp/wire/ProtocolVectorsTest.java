package dev.mirrorwarp.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.api.Id;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.wire.datagram.Datagram;
import dev.mirrorwarp.wire.datagram.DatagramStream;
import dev.mirrorwarp.wire.datagram.PacketSeal;
import dev.mirrorwarp.wire.plain.Form;
import dev.mirrorwarp.wire.plain.Patcher;
import dev.mirrorwarp.wire.plain.Transcoder;
import dev.mirrorwarp.wire.plain.UnfitException;
import dev.mirrorwarp.wire.protocol.ClientMessage;
import dev.mirrorwarp.wire.protocol.Farewell;
import dev.mirrorwarp.wire.protocol.Op;
import dev.mirrorwarp.wire.protocol.Refusal;
import dev.mirrorwarp.wire.protocol.Schema;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The vectors that every client reads. */
class ProtocolVectorsTest {
    record Maybe(Optional<Integer> value) {}

    record Words(List<String> values) {}

    record Numbers(Set<Integer> values) {}

    record Names(Set<String> values) {}

    record Scores(Map<PlayerId, Integer> values) {}

    private static final List<Class<?>> TYPES = List.of(
            Boolean.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            String.class,
            PlayerId.class,
            Id.class,
            Samples.Suit.class,
            Samples.King.class,
            Samples.Piece.class,
            Samples.Scalars.class,
            Maybe.class,
            Words.class,
            Numbers.class,
            Names.class,
            Scores.class,
            Samples.Everything.class);

    private static final JsonMapper JSON = new JsonMapper();
    private static final JsonNode VECTORS =
            JSON.readTree(ProtocolVectorsTest.class.getResourceAsStream("/protocol-vectors.json"));

    @Test
    void typesAreDescribedAsListed() {
        assertThat(section("types"))
                .hasSameSizeAs(TYPES)
                .allSatisfy(vector -> assertThat(Schema.describe(type(vector.get("name"))))
                        .hasToString(vector.get("description").asString()));
    }

    @Test
    void valuesMeanWhatIsListed() {
        assertThat(section("values")).allSatisfy(vector -> expectValue(type(vector.get("type")), vector));
    }

    @Test
    void messagesMeanWhatIsListed() {
        expectMessages("clientMessages", ClientMessage.class, ClientMessage::decode, ClientMessage::encode);
        expectMessages("serverMessages", ServerMessage.class, ServerMessage::decode, ServerMessage::encode);
        expectMessages(
                "ops",
                Op.class,
                bytes -> Op.readAfter(null, bytes.reader()),
                op -> op.write(new ByteWriter()).toBytes());
    }

    @Test
    void everyReasonIsListed() {
        assertThat(VECTORS.get("ops").findValuesAsString("reason"))
                .isEqualTo(Stream.of(Refusal.values()).map(Refusal::name).toList());
        assertThat(VECTORS.get("serverMessages").findValuesAsString("reason"))
                .containsAll(Stream.of(Farewell.values()).map(Farewell::name).toList());
    }

    @Test
    void malformedBytesAreRefused() {
        assertThat(section("malformedValues"))
                .allSatisfy(vector -> expectMalformed(vector, Codec.of(type(vector.get("type")))::decode));
        assertThat(section("malformedClientMessages"))
                .allSatisfy(vector -> expectMalformed(vector, ClientMessage::decode));
        assertThat(section("malformedServerMessages"))
                .allSatisfy(vector -> expectMalformed(vector, ServerMessage::decode));
    }

    @Test
    void roundedNumbersMeanWhatIsListed() {
        assertThat(section("rounded"))
                .allSatisfy(vector -> assertThat(
                                String.valueOf(Form.of(bytes(vector, "type")).decode(bytes(vector))))
                        .isEqualTo(
                                vector.get("meaning").isString()
                                        ? vector.get("meaning").asString()
                                        : String.valueOf(vector.get("meaning").asDouble())));
        assertThat(section("malformedTypes")).allSatisfy(vector -> expectMalformed(vector, Form::of));
    }

    @Test
    void patchesAreMadeAndAppliedAsListed() {
        assertThat(section("patches")).allSatisfy(vector -> {
            Patcher patcher = new Patcher(Form.of(bytes(vector, "type")));
            assertThat(patcher.apply(bytes(vector, "before"), bytes(vector, "patch")))
                    .isEqualTo(bytes(vector, "after"));
            assertThat(patcher.diff(bytes(vector, "before"), bytes(vector, "after")))
                    .isEqualTo(bytes(vector, "patch"));
        });
        assertThat(section("malformedPatches"))
                .allSatisfy(vector -> assertThatThrownBy(() -> new Patcher(Form.of(bytes(vector, "type")))
                                .apply(bytes(vector, "before"), bytes(vector, "patch")))
                        .isInstanceOf(MalformedException.class));
    }

    @Test
    void versionsAreConvertedAsListed() {
        assertThat(section("conversions")).allSatisfy(vector -> {
            Transcoder transcoder = Transcoder.between(bytes(vector, "from"), bytes(vector, "to"), "it");
            if (vector.get("result").isNull()) {
                assertThatThrownBy(() -> transcoder.apply(bytes(vector, "value")))
                        .isInstanceOf(UnfitException.class);
            } else {
                assertThat(transcoder.apply(bytes(vector, "value"))).isEqualTo(bytes(vector, "result"));
            }
        });
        assertThat(section("unmatchedTypes"))
                .allSatisfy(vector -> assertThatThrownBy(
                                () -> Transcoder.between(bytes(vector, "from"), bytes(vector, "to"), "it"))
                        .isInstanceOf(UnfitException.class));
    }

    @Test
    void datagramsMeanWhatIsListed() {
        assertThat(section("datagrams")).allSatisfy(vector -> {
            Datagram datagram = Datagram.decode(bytes(vector));
            assertThat(JSON.writeValueAsString(meaning(datagram, Datagram.class, true)))
                    .isEqualTo(vector.get("meaning").toString());
            assertThat(datagram.encode()).isEqualTo(bytes(vector));
        });
        assertThat(section("malformedDatagrams")).allSatisfy(vector -> expectMalformed(vector, Datagram::decode));
    }

    @Test
    void packetsAreSealedAndOpenedAsListed() {
        assertThat(section("packets")).allSatisfy(vector -> {
            PacketSeal sender = seal(vector, true);
            long counter = vector.get("counter").asLong();
            LongStream.range(1, counter).forEach(earlier -> sender.seal(Bytes.EMPTY));
            assertThat(sender.seal(bytes(vector, "content"))).isEqualTo(bytes(vector));
            assertThat(seal(vector, false).open(bytes(vector)))
                    .isEqualTo(new PacketSeal.Opened(counter, bytes(vector, "content")));
        });
        assertThat(section("malformedPackets"))
                .allSatisfy(vector ->
                        assertThat(seal(vector, false).open(bytes(vector))).isNull());
    }

    private static PacketSeal seal(JsonNode vector, boolean ofSender) {
        boolean isClient = vector.get("sender").asString().equals("client") == ofSender;
        return new PacketSeal(
                isClient ? DatagramStream.Side.CLIENT : DatagramStream.Side.HOME,
                new ServerMessage.Ticket("", 0, bytes(vector, "id"), bytes(vector, "secret")));
    }

    private static <T> void expectValue(Class<T> type, JsonNode vector) {
        T value = Codec.of(type).decode(bytes(vector));
        assertThat(JSON.writeValueAsString(meaning(value, type, false)))
                .isEqualTo(vector.get("meaning").toString());
        assertThat(Codec.of(type).encode(value)).isEqualTo(bytes(vector));
    }

    private static <T> void expectMessages(
            String name, Class<T> type, Function<Bytes, T> decode, Function<T, Bytes> encode) {
        assertThat(section(name)).allSatisfy(vector -> {
            T message = decode.apply(bytes(vector));
            assertThat(JSON.writeValueAsString(meaning(message, type, true)))
                    .isEqualTo(vector.get("meaning").toString());
            assertThat(encode.apply(message)).isEqualTo(bytes(vector));
        });
        assertThat(section(name).stream()
                        .<Class<?>>map(vector -> decode.apply(bytes(vector)).getClass()))
                .contains(type.getPermittedSubclasses());
    }

    private static void expectMalformed(JsonNode vector, Function<Bytes, ?> decode) {
        assertThatThrownBy(() -> decode.apply(bytes(vector)), "%s", vector).isInstanceOf(MalformedException.class);
    }

    /** A value as the vectors spell it. */
    private static Object meaning(Object value, Class<?> declared, boolean inMessage) {
        Function<Object, Object> element = each -> meaning(each, Object.class, inMessage);
        if (value instanceof Bytes
                || value instanceof Id
                || value instanceof PlayerId
                || (value instanceof Long && !inMessage)) {
            return value.toString();
        } else if (value instanceof Number number) {
            return Set.of("NaN", "Infinity", "-Infinity", "-0.0").contains(number.toString())
                    ? number.toString()
                    : number;
        } else if (value instanceof Optional<?> optional) {
            return optional.stream().map(element).toList();
        } else if (value instanceof Collection<?> elements) {
            return elements.stream().map(element).toList();
        } else if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> element.apply(List.of(entry.getKey(), entry.getValue())))
                    .toList();
        } else if (!(value instanceof Record record)) {
            return value;
        } else {
            Map<String, Object> meaning = new LinkedHashMap<>();
            String name = record.getClass().getSimpleName();
            if (record instanceof Samples.Piece && !declared.isRecord()) {
                meaning.put("case", name);
                meaning.put("fields", fields(record, inMessage));
                return meaning;
            }
            if (record instanceof Op || record instanceof ClientMessage || record instanceof ServerMessage) {
                meaning.put("kind", name);
            }
            meaning.putAll(fields(record, inMessage));
            return meaning;
        }
    }

    private static Map<String, Object> fields(Record record, boolean inMessage) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (RecordComponent field : record.getClass().getRecordComponents()) {
            try {
                fields.put(field.getName(), meaning(field.getAccessor().invoke(record), field.getType(), inMessage));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(field.toString(), e);
            }
        }
        return fields;
    }

    private static List<JsonNode> section(String name) {
        List<JsonNode> vectors = List.copyOf(VECTORS.get(name).values());
        assertThat(vectors).isNotEmpty();
        return vectors;
    }

    private static Class<?> type(JsonNode name) {
        return TYPES.stream()
                .filter(type -> type.getSimpleName().equals(name.asString()))
                .findFirst()
                .orElseThrow();
    }

    private static Bytes bytes(JsonNode vector) {
        return bytes(vector, "hex");
    }

    private static Bytes bytes(JsonNode vector, String field) {
        return Bytes.copyOf(HexFormat.of().parseHex(vector.get(field).asString()));
    }
}
