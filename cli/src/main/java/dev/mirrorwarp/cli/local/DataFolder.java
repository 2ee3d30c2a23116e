package dev.mirrorwarp.cli.local;

import dev.mirrorwarp.lab.input.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds a local mesh's disks. The mesh secret goes with them, since a guest's credential is good only under the one that signed it. */
public final class DataFolder {
    private static final String SECRET_FILE = "mesh.secret";

    private final Path path;
    private final String secret;
    private final boolean isTemporary;
    private final @Nullable Path recordings;

    private DataFolder(Path path, String secret, boolean isTemporary, @Nullable Path recordings) {
        this.recordings = recordings;
        this.path = path;
        this.secret = secret;
        this.isTemporary = isTemporary;
    }

    /** One that is deleted when its mesh stops. */
    public static DataFolder temporary() {
        return new DataFolder(TempDataFolders.create(), Tokens.fresh(), true, null);
    }

    /**
     * One that outlasts its mesh. It is created if need be.
     *
     * @throws InputException if it cannot be used
     */
    public static DataFolder kept(Path path) {
        Path file = path.resolve(SECRET_FILE);
        try {
            if (!Files.exists(file)) {
                // A temporary file is its owner's alone, and a crash cannot leave half a secret under the real name.
                Path draft = Files.createTempFile(Files.createDirectories(path), SECRET_FILE, "");
                Files.move(Files.writeString(draft, Tokens.fresh()), file);
            }
            String secret = Files.readString(file).strip();
            if (secret.length() < Tokens.fresh().length()) {
                throw new InputException(file.toString(), "the secret is cut short: delete the file to get a new one");
            }
            return new DataFolder(path, secret, false, null);
        } catch (IOException e) {
            throw new InputException(path.toString(), "cannot keep the world in this folder: " + e);
        }
    }

    /** The same, for a mesh that records every room, in a folder that outlasts it. */
    public DataFolder recordingTo(Path folder) {
        return new DataFolder(path, secret, isTemporary, folder);
    }

    Optional<Path> recordings() {
        return Optional.ofNullable(recordings);
    }

    Path path() {
        return path;
    }

    String secret() {
        return secret;
    }

    void release() {
        if (isTemporary) {
            TempDataFolders.delete(path);
        }
    }
}
