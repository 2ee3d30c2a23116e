package dev.mirrorwarp.server.gateway;

import dev.mirrorwarp.server.MirrorServer;
import dev.mirrorwarp.server.auth.Pem;
import dev.mirrorwarp.server.runtime.TextFiles;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.X509Certificate;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Instant;
import java.util.List;
import javax.net.ssl.SSLException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Loads a certificate and its key. It checks them at startup, since a mistake would otherwise fail every handshake. */
public final class Tls {
    private static final Logger LOG = LoggerFactory.getLogger(MirrorServer.class);

    private Tls() {}

    public static SslContext load(Path certificateFile, Path keyFile) {
        List<X509Certificate> chain = chain(certificateFile);
        try {
            return SslContextBuilder.forServer(key(new Pem(TextFiles.read(keyFile)), chain.get(0)), chain)
                    .protocols("TLSv1.3", "TLSv1.2")
                    .build();
        } catch (GeneralSecurityException | SSLException e) {
            throw new IllegalArgumentException("cannot use the key " + keyFile + ": " + e.getMessage(), e);
        }
    }

    private static List<X509Certificate> chain(Path file) {
        try {
            List<X509Certificate> chain = new Pem(TextFiles.read(file)).certificates();
            if (chain.isEmpty()) {
                throw new GeneralSecurityException("it has no BEGIN CERTIFICATE block");
            }
            Instant expiry = chain.get(0).getNotAfter().toInstant();
            if (expiry.isBefore(Instant.now())) {
                LOG.warn("The certificate {} expired at {}, so clients will refuse it", file, expiry);
            }
            return chain;
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException("cannot use the certificate " + file + ": " + e.getMessage(), e);
        }
    }

    private static PrivateKey key(Pem pem, X509Certificate certificate) throws GeneralSecurityException {
        List<byte[]> blocks = pem.blocks("PRIVATE KEY");
        if (blocks.isEmpty()) {
            throw new GeneralSecurityException("it has no BEGIN PRIVATE KEY block"
                    + " (convert another kind of key with: openssl pkcs8 -topk8 -nocrypt -in FILE)");
        }
        PublicKey half = certificate.getPublicKey();
        try {
            PrivateKey key =
                    KeyFactory.getInstance(half.getAlgorithm()).generatePrivate(new PKCS8EncodedKeySpec(blocks.get(0)));
            if (arePair(key, half)) {
                return key;
            }
        } catch (InvalidKeySpecException | SignatureException e) {
            throw new GeneralSecurityException("it is damaged, or is not the certificate's key", e);
        }
        throw new GeneralSecurityException("it is not the certificate's key");
    }

    private static boolean arePair(PrivateKey key, PublicKey half) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (half.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> half.getAlgorithm();
                });
        signature.initSign(key);
        byte[] signed = signature.sign();
        signature.initVerify(half);
        return signature.verify(signed);
    }
}
