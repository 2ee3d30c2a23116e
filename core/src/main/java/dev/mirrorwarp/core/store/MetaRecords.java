package dev.mirrorwarp.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.wire.Bytes;
import org.jspecify.annotations.Nullable;

/** The small named records on a disk. */
final class MetaRecords {
    private MetaRecords() {}

    static @Nullable Bytes read(Disk disk, String name) {
        return disk.scan(Disk.Space.META, Bytes.EMPTY, Integer.MAX_VALUE).stream()
                .filter(item -> item.key().equals(keyOf(name)))
                .map(item -> Checksum.remove(item.value(), "its " + name + " record"))
                .findAny()
                .orElse(null);
    }

    static Bytes require(Disk disk, String name) {
        Bytes value = read(disk, name);
        if (value == null) {
            throw Halt.damaged("its " + name + " record is missing");
        }
        return value;
    }

    static Disk.Write put(String name, Bytes value) {
        return new Disk.Put(Disk.Space.META, keyOf(name), Checksum.add(value));
    }

    private static Bytes keyOf(String name) {
        return Bytes.copyOf(name.getBytes(UTF_8));
    }
}
