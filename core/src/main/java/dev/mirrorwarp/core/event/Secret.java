package dev.mirrorwarp.core.event;

import dev.mirrorwarp.core.health.BrokenInvariant;
import dev.mirrorwarp.wire.ByteWriter;
import java.security.GeneralSecurityException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Key material, and the one way to derive more from it: HMAC-SHA256. Not safe for two threads. */
public final class Secret {
    public static final int MIN_BYTES = 16;

    private static final String ALGORITHM = "HmacSHA256";

    private final Mac mac;

    public Secret(byte[] material) {
        if (material.length < MIN_BYTES) {
            throw new IllegalArgumentException("a secret needs " + MIN_BYTES + " bytes or more");
        }
        try {
            mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(material, ALGORITHM));
        } catch (GeneralSecurityException e) {
            throw new BrokenInvariant("every JDK has " + ALGORITHM, e);
        }
    }

    /** A secret for one purpose, from which neither this one nor its siblings can be worked out. */
    public Secret derive(String purpose) {
        return new Secret(sign(new ByteWriter().text(purpose)));
    }

    /** Returns 32 bytes. */
    public byte[] sign(ByteWriter message) {
        mac.update(message.buffer(), 0, message.length());
        return mac.doFinal();
    }
}
