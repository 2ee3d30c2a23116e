package dev.mirrorwarp.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSVerifier;
import com.nimbusds.jose.crypto.ECDSAVerifier;
import com.nimbusds.jose.crypto.MACVerifier;
import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jwt.SignedJWT;
import dev.mirrorwarp.server.runtime.TextFiles;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.text.ParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A key that checks tokens. The key decides which algorithms count, never the token. */
public record JwtKey(@Nullable String id, Set<JWSAlgorithm> algorithms, JWSVerifier verifier) {
    private static final int MIN_RSA_BITS = 2_048;

    public static JwtKey shared(String secret) {
        if (secret.contains("-----BEGIN") || secret.contains("\"kty\"")) {
            throw new IllegalArgumentException("that is a key file, not a secret: anyone who has it could sign tokens");
        }
        try {
            byte[] bytes =
                    PlayerAuthenticator.requireSecret("a JWT secret", secret).getBytes(UTF_8);
            return new JwtKey(null, Set.of(JWSAlgorithm.HS256), new MACVerifier(bytes));
        } catch (JOSEException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    public static List<JwtKey> read(Path file) {
        String text = TextFiles.read(file).strip();
        try {
            List<JwtKey> keys = text.startsWith("{") ? fromJwks(text) : fromPem(new Pem(text));
            if (keys.isEmpty()) {
                throw new GeneralSecurityException("it has no RSA or EC public key for signatures, as JWKS or PEM");
            }
            return keys;
        } catch (ParseException | JOSEException | GeneralSecurityException e) {
            throw new IllegalArgumentException("cannot use " + file + ": " + e.getMessage(), e);
        }
    }

    private static List<JwtKey> fromJwks(String text) throws ParseException, JOSEException, GeneralSecurityException {
        List<JwtKey> keys = new ArrayList<>();
        for (JWK key : JWKSet.parse(text).getKeys()) {
            if (!KeyUse.ENCRYPTION.equals(key.getKeyUse()) && (key instanceof RSAKey || key instanceof ECKey)) {
                JWSVerifier verifier = verifier(
                        key instanceof RSAKey rsa
                                ? rsa.toPublicKey()
                                : key.toECKey().toPublicKey());
                Set<JWSAlgorithm> algorithms = key.getAlgorithm() == null
                        ? verifier.supportedJWSAlgorithms()
                        : Set.of(JWSAlgorithm.parse(key.getAlgorithm().getName()));
                keys.add(new JwtKey(key.getKeyID(), algorithms, verifier));
            }
        }
        return keys;
    }

    private static List<JwtKey> fromPem(Pem pem) throws JOSEException, GeneralSecurityException {
        List<JwtKey> keys = new ArrayList<>();
        for (PublicKey key : pem.publicKeys()) {
            JWSVerifier verifier = verifier(key);
            keys.add(new JwtKey(null, verifier.supportedJWSAlgorithms(), verifier));
        }
        return keys;
    }

    private static JWSVerifier verifier(PublicKey key) throws JOSEException, GeneralSecurityException {
        if (key instanceof ECPublicKey ec) {
            return new ECDSAVerifier(ec);
        }
        if (key instanceof RSAPublicKey rsa && rsa.getModulus().bitLength() >= MIN_RSA_BITS) {
            return new RSASSAVerifier(rsa);
        }
        throw new GeneralSecurityException("a key is EC, or RSA of " + MIN_RSA_BITS + " bits or more");
    }

    public boolean hasSigned(SignedJWT token) {
        JWSHeader header = token.getHeader();
        boolean meant = id == null || header.getKeyID() == null || id.equals(header.getKeyID());
        try {
            return meant && algorithms.contains(header.getAlgorithm()) && token.verify(verifier);
        } catch (JOSEException e) {
            return false;
        }
    }
}
