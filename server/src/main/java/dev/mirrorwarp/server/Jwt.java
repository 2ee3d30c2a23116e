package dev.mirrorwarp.server;

import static java.util.Objects.requireNonNull;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.server.auth.JwtKey;
import java.nio.file.Path;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Admits the subject of a signed JSON Web Token, which must have an expiry. Immutable.
 *
 * <pre>{@code
 * Jwt.publicKeys(Path.of("jwks.json")).issuer("https://login.example.com").audience("arena")
 * }</pre>
 */
public final class Jwt implements Authenticator {
    private static final Duration CLOCK_SKEW = Duration.ofSeconds(5);

    private final List<JwtKey> keys;
    private final @Nullable String issuer;
    private final @Nullable String audience;

    private Jwt(List<JwtKey> keys, @Nullable String issuer, @Nullable String audience) {
        this.keys = keys;
        this.issuer = issuer;
        this.audience = audience;
    }

    /**
     * Accepts tokens that are signed with HS256 under the UTF-8 bytes of a secret.
     *
     * @throws IllegalArgumentException if it has fewer than 32 characters, or is a public key
     */
    public static Jwt secret(String secret) {
        return new Jwt(List.of(JwtKey.shared(secret)), null, null);
    }

    /**
     * Accepts tokens that are signed for one of the RSA or EC keys in a JWKS or PEM file, which is read now.
     *
     * @throws IllegalArgumentException if the file cannot be read, or has no such key
     */
    public static Jwt publicKeys(Path file) {
        return new Jwt(JwtKey.read(file), null, null);
    }

    /** Returns one that also requires this {@code iss}. */
    public Jwt issuer(String issuer) {
        return new Jwt(keys, requireNonNull(issuer), audience);
    }

    /** Returns one that also requires this among {@code aud}. Without it, only tokens that name no audience pass. */
    public Jwt audience(String audience) {
        return new Jwt(keys, issuer, requireNonNull(audience));
    }

    @Override
    public CompletionStage<PlayerId> authenticate(String token) {
        try {
            SignedJWT jwt = SignedJWT.parse(token);
            require(keys.stream().anyMatch(key -> key.hasSigned(jwt)), "the token's signature is not good");
            return CompletableFuture.completedFuture(subject(jwt.getJWTClaimsSet()));
        } catch (Denied e) {
            return CompletableFuture.failedFuture(e);
        } catch (ParseException | RuntimeException e) {
            return CompletableFuture.failedFuture(new Denied("the token is not a signed JWT"));
        }
    }

    private PlayerId subject(JWTClaimsSet claims) {
        Instant now = Instant.now();
        require(claims.getExpirationTime() != null, "the token has no expiry");
        require(claims.getExpirationTime().toInstant().isAfter(now.minus(CLOCK_SKEW)), "the token has expired");
        require(
                claims.getNotBeforeTime() == null
                        || claims.getNotBeforeTime().toInstant().isBefore(now.plus(CLOCK_SKEW)),
                "the token is not valid yet");
        require(issuer == null || issuer.equals(claims.getIssuer()), "the token is from another issuer");
        // A token that names an audience is for nobody else (RFC 7519), so one issuer's other applications stay out.
        require(
                audience == null
                        ? claims.getAudience().isEmpty()
                        : claims.getAudience().contains(audience),
                "the token is for another audience");
        require(claims.getSubject() != null, "the token has no subject");
        try {
            return new PlayerId(claims.getSubject());
        } catch (IllegalArgumentException e) {
            throw new Denied("the token's subject will not do: " + e.getMessage());
        }
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new Denied(otherwise);
        }
    }
}
