package dev.mirrorwarp.cli.operate;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * The files of a new mesh: a folder for each mirror, to be copied to its machine.
 *
 * @param hosts by mirror's name. Mirrors on one host take consecutive ports
 * @param game the keys of the {@code [game]} table
 * @param data the data directory, or null for the default
 */
public record MeshFiles(
        Map<String, String> hosts,
        Ports ports,
        Map<String, String> game,
        @Nullable String data,
        boolean tls,
        boolean guests) {
    public record Ports(int players, int mesh, int admin) {}

    /** Writes them into a folder, which is made if need be. Only their owner can read them, and none replaces another. */
    public void writeTo(Path folder) throws IOException {
        Map<String, String> secrets = new TreeMap<>(Map.of("mesh.secret", secret(), "admin.token", secret()));
        if (!guests) {
            secrets.put("jwt.secret", secret());
        }
        Files.createDirectories(folder);
        for (String name : hosts.keySet()) {
            Path own = Files.createDirectory(folder.resolve(name), permissions(folder, "rwx------"));
            write(own.resolve("mirror.toml"), settings(name));
            for (Map.Entry<String, String> secret : secrets.entrySet()) {
                write(own.resolve(secret.getKey()), secret.getValue() + "\n");
            }
        }
        write(folder.resolve(".gitignore"), "*.secret\n*.token\n*.pem\nmirrorwarp-data/\n");
    }

    private String settings(String name) {
        List<String> lines = new ArrayList<>();
        lines.add("name = " + quote(name));
        boolean local = hosts.values().stream().allMatch(host -> host.matches("localhost|127(\\.\\d+){3}|\\[::1]"));
        String everywhere = hosts.values().stream().anyMatch(host -> host.startsWith("[")) ? "[::]" : "0.0.0.0";
        lines.add("listen = " + quote((local ? hosts.get(name) : everywhere) + ":" + (ports.players + offset(name))));
        lines.add("\n[game]");
        game.forEach((key, value) -> lines.add(key + " = " + quote(value)));
        lines.add("\n[mesh]\nsecret_file = \"mesh.secret\"\n\n[mirrors]");
        hosts.forEach((each, host) ->
                lines.add(quote(each) + " = { address = " + quote(host + ":" + (ports.mesh + offset(each))) + ", url = "
                        + quote((tls ? "https://" : "http://") + host + ":" + (ports.players + offset(each))) + " }"));
        if (data != null) {
            lines.add("\n[storage]\ndirectory = " + quote(offset(name) == 0 ? data : data + "-" + name));
        }
        if (tls) {
            lines.add("\n[tls]\ncertificate = \"fullchain.pem\"\nkey = \"privkey.pem\"");
        }
        lines.add(guests ? "\n[auth]\nguests = true" : "\n[auth.jwt]\nsecret_file = \"jwt.secret\"");
        lines.add("\n[admin]\nlisten = \"127.0.0.1:" + (ports.admin + offset(name))
                + "\"\ntoken_file = \"admin.token\"\n");
        return String.join("\n", lines);
    }

    private long offset(String name) {
        return hosts.keySet().stream()
                .takeWhile(each -> !each.equals(name))
                .filter(each -> Objects.equals(hosts.get(each), hosts.get(name)))
                .count();
    }

    /** Quotes a string for TOML, which accepts JSON's strings. */
    private static String quote(String text) {
        return JsonMapper.shared().writeValueAsString(text);
    }

    private static String secret() {
        byte[] random = new byte[32];
        new SecureRandom().nextBytes(random);
        return HexFormat.of().formatHex(random);
    }

    private static void write(Path file, String text) throws IOException {
        Files.writeString(Files.createFile(file, permissions(file, "rw-------")), text, StandardOpenOption.WRITE);
    }

    private static FileAttribute<?>[] permissions(Path path, String permissions) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
                }
                : new FileAttribute<?>[0];
    }
}
