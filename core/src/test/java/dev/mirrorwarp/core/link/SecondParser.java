package dev.mirrorwarp.core.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Reads the datagrams of two mirrors as docs/wire-format.md describes them, with the JDK and none of the product's code. */
final class SecondParser {
    record Greeting(
            long protocol,
            String name,
            String address,
            String process,
            String title,
            String to,
            int slot,
            long count,
            String nonce,
            String echo) {}

    record Packet(
            String from,
            long promiseMicros,
            long promiseSequence,
            long settledCut,
            long settledHash,
            long finalCut,
            long received) {}

    record Head(long sequence, long micros, long number, String room, String player, String guard) {}

    /** {@code payload} is in hexadecimal. */
    record Sent(Head head, long type, String payload) {}

    record Superseded(Head head, List<String> keys, boolean alone) {}

    record Request(boolean payloads, long first, long last) {}

    /** The kind of a message that is not an event, and whether it came in chunks. */
    record Mail(String from, long kind, boolean parcel) {}

    final List<Mail> mail = new ArrayList<>();
    /** The highest chunk that each mirror has sent, and that it has acknowledged. */
    final Map<String, Long> chunks = new HashMap<>();

    final Map<String, Long> receipts = new HashMap<>();
    final List<Greeting> hellos = new ArrayList<>();
    final List<Packet> packets = new ArrayList<>();
    /** Of the datagrams that had no status. */
    final List<Integer> burstLengths = new ArrayList<>();

    final List<Sent> events = new ArrayList<>();
    final List<Superseded> placeholders = new ArrayList<>();
    final List<Request> requests = new ArrayList<>();
    final Map<Long, String> partsHeld = new HashMap<>();

    private static final HexFormat HEX = HexFormat.of();

    private final byte[] secret;
    private final Map<String, Greeting> lastHellos = new HashMap<>();
    private final Map<String, String> parcels = new HashMap<>();
    private final Map<Long, Map<Long, String>> slices = new HashMap<>();
    private ByteBuffer in;
    private String from;

    SecondParser(byte[] secret) {
        this.secret = secret;
    }

    void read(String sender, byte[] datagram) throws GeneralSecurityException {
        from = sender;
        assertThat(datagram.length).isLessThanOrEqualTo(1_200);
        in = ByteBuffer.wrap(datagram);
        switch (in.get()) {
            case 0 -> hello(datagram);
            case 1 -> packet(datagram);
            case 3 -> burst(datagram);
            default -> throw new AssertionError("unknown kind of datagram");
        }
    }

    private void hello(byte[] datagram) throws GeneralSecurityException {
        long protocol = uint();
        String name = text();
        String address = text();
        String process = raw(16);
        String title = text();
        fixed64(); // game
        Greeting hello =
                new Greeting(protocol, name, address, process, title, text(), in.get(), uint(), raw(16), bytes());
        byte[] signature = hmac(derive("hello"), Arrays.copyOf(datagram, in.position()));
        assertThat(raw(in.remaining())).isEqualTo(HEX.formatHex(signature, 0, 16));
        hellos.add(hello);
        lastHellos.put(hello.name, hello);
    }

    private void packet(byte[] datagram) throws GeneralSecurityException {
        open(datagram, lastHellos.get(from).nonce + lastHellos.get(from).echo);
        long stream = uint();
        assertThat(stream).isBetween(0L, 1L);
        assertThat(uint()).as("base").isZero();
        status(stream);
        frames();
    }

    private void burst(byte[] datagram) throws GeneralSecurityException {
        open(datagram, lastHellos.get(from).process);
        assertThat(uint()).as("epoch").isEqualTo(1);
        burstLengths.add(datagram.length);
        frames();
    }

    private void open(byte[] datagram, String nonces) throws GeneralSecurityException {
        assertThat((int) in.get()).as("slot").isEqualTo(lastHellos.get(lastHellos.get(from).to).slot);
        long counter = uint();
        byte[] nonce = ByteBuffer.allocate(12).putInt(0).putLong(counter).array();
        byte[] key = hmac(derive("session"), HEX.parseHex(nonces + HEX.toHexDigits(Long.reverseBytes(counter >> 22))));
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(Cipher.DECRYPT_MODE, new SecretKeySpec(key, "AES"), new GCMParameterSpec(128, nonce));
        in = ByteBuffer.wrap(cipher.doFinal(datagram, in.position(), in.remaining()));
    }

    private void frames() {
        while (in.hasRemaining()) {
            frame();
        }
    }

    private void status(long stream) {
        uint(); // sent
        uint(); // echo
        uint(); // held
        sint(); // offset
        assertThat(uint()).as("era").isBetween(0L, 1L);
        uint(); // acknowledged packet
        uint(); // acknowledged bytes
        assertThat(uint()).as("loss").isBetween(0L, 1_000L);
        if (stream == 0) {
            return;
        }
        long promiseMicros = uint();
        long promiseSequence = uint();
        assertThat(uint()).as("epoch").isBetween(0L, 1L);
        long settled = uint();
        packets.add(new Packet(from, promiseMicros, promiseSequence, settled, fixed64(), settled - uint(), uint()));
        uint(); // seen
        uint(); // backlog
    }

    private void frame() {
        int kind = in.get();
        switch (kind) {
            case 0, 1 -> {
                Sent event = new Sent(header(), uint(), bytes());
                events.add(event);
                if (kind == 1) {
                    placeholders.add(new Superseded(relativeHeader(event.head), keys(), false));
                }
            }
            case 2 -> placeholders.add(new Superseded(header(), keys(), true));
            case 3 -> part();
            case 4, 5 -> {
                long last = 0;
                for (long left = uint(); left > 0; left--) {
                    long first = last + uint();
                    last = first + uint();
                    requests.add(new Request(kind == 5, first, last));
                }
            }
            case 6 -> {
                uint(); // number
                deliver(bytes(), false);
            }
            case 7 -> chunk();
            case 8 -> {
                receipts.put(from, uint());
                bytes(); // beyond
            }
            case 9 -> in.position(in.limit());
            case 10 -> partsHeld.put(uint(), bytes());
            default -> throw new AssertionError("unknown kind of frame");
        }
    }

    private void chunk() {
        long number = uint();
        boolean last = in.get() == 1;
        String slice = bytes();
        if (number == chunks.getOrDefault(from, 0L) + 1) {
            chunks.put(from, number);
            parcels.merge(from, slice, String::concat);
            if (last) {
                deliver(parcels.remove(from), true);
            }
        }
    }

    private void deliver(String message, boolean parcel) {
        mail.add(new Mail(from, HexFormat.fromHexDigits(message, 0, 2), parcel));
    }

    private void part() {
        Map<Long, String> held = slices.computeIfAbsent(uint(), sequence -> new TreeMap<>());
        long count = uint();
        held.put(uint(), bytes());
        if (held.size() == count) {
            ByteBuffer packet = in;
            in = ByteBuffer.wrap(HEX.parseHex(String.join("", held.values())));
            frame();
            assertThat(in.remaining()).isZero();
            in = packet;
        }
    }

    private Head header() {
        int flags = in.get();
        return new Head(uint(), uint(), uint(), text(), text(), (flags & 4) == 0 ? "" : guard());
    }

    private Head relativeHeader(Head next) {
        int flags = in.get();
        return new Head(
                next.sequence - uint(),
                next.micros - uint(),
                next.number - sint(),
                next.room,
                (flags & 1) == 0 ? text() : next.player,
                (flags & 2) != 0 ? next.guard : (flags & 4) == 0 ? "" : guard());
    }

    private String guard() {
        return key() + "=" + fixed64();
    }

    private List<String> keys() {
        return LongStream.range(0, uint())
                .mapToObj(i -> key() + (in.get() == 0 ? "" : " in " + text()))
                .toList();
    }

    private String key() {
        return uint() + ":" + bytes();
    }

    private long uint() {
        int next = in.get();
        return next >= 0 ? next : (next & 0x7F) | (uint() << 7);
    }

    private long sint() {
        long folded = uint();
        return folded % 2 == 0 ? folded >>> 1 : ~(folded >>> 1);
    }

    private long fixed64() {
        return Long.reverseBytes(in.getLong());
    }

    private String raw(int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return HEX.formatHex(bytes);
    }

    private String bytes() {
        return raw((int) uint());
    }

    private String text() {
        return new String(HEX.parseHex(bytes()), UTF_8);
    }

    private byte[] derive(String purpose) throws GeneralSecurityException {
        return hmac(secret, ((char) purpose.length() + purpose).getBytes(UTF_8));
    }

    private static byte[] hmac(byte[] key, byte[] message) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key, "HmacSHA256"));
        return mac.doFinal(message);
    }
}
