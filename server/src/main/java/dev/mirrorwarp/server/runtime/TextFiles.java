package dev.mirrorwarp.server.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * Reads the small files that set up a server. Internal: it is public for the {@code mirrorwarp} command.
 *
 * @hidden internal
 */
public final class TextFiles {
    private static final int MAX_BYTES = 1 << 20;

    private TextFiles() {}

    /**
     * Reads UTF-8, less any byte order mark.
     *
     * @throws IllegalArgumentException with the file's name and the cause, if it cannot
     */
    public static String read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new IOException("it is larger than 1 MiB");
            }
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString().replaceFirst("^\uFEFF", "");
        } catch (IOException e) {
            throw new IllegalArgumentException("cannot read " + file + ": " + cause(e), e);
        }
    }

    private static String cause(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "there is no such file";
        } else if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        return e instanceof CharacterCodingException ? "it is not text in UTF-8" : String.valueOf(e.getMessage());
    }
}
