package dev.mirrorwarp.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.util.Arrays;
import java.util.stream.Collectors;

/** A connection that sends exactly what it is given, as no HTTP client would. */
public final class RawHttp implements AutoCloseable {
    private final Socket socket;

    public RawHttp(MirrorServer server) throws IOException {
        socket = new Socket(server.address().getAddress(), server.address().getPort());
        socket.setSoTimeout(20_000);
    }

    /** Returns the whole response to a request such as {@code GET /}. */
    public static String ask(MirrorServer server, String request, String... headers) throws IOException {
        try (RawHttp raw = new RawHttp(server)) {
            String host =
                    Arrays.stream(headers).anyMatch(header -> header.startsWith("Host")) ? "" : "Host: localhost\r\n";
            String more = Arrays.stream(headers).map(header -> header + "\r\n").collect(Collectors.joining());
            raw.write((request + " HTTP/1.1\r\nConnection: close\r\n" + host + more + "\r\n").getBytes(UTF_8));
            return raw.rest();
        }
    }

    /** Asks for a WebSocket, and returns the response's head. */
    public String upgrade() throws IOException {
        write("""
GET /play HTTP/1.1
Host: localhost
Connection: keep-alive, Upgrade
Upgrade: websocket
Sec-WebSocket-Version: 13
Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==

""".replace("\n", "\r\n").getBytes(UTF_8));
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
            int next = socket.getInputStream().read();
            assertThat(next).isNotNegative();
            head.append((char) next);
        }
        return head.toString();
    }

    public void write(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    /** All that comes until the server closes the connection. */
    public String rest() throws IOException {
        return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
