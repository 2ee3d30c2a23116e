package dev.mirrorwarp.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.node.session.Identity;
import dev.mirrorwarp.core.node.session.SessionManager;
import dev.mirrorwarp.server.Authenticator;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.plain.Claims;
import dev.mirrorwarp.wire.plain.UnfitException;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Turns tokens into players. A guest's credential is their name and its signature, so that any mirror of the mesh can check
 * it without storing anything. Only the mirror's thread calls in.
 */
public final class PlayerAuthenticator implements AutoCloseable {
    static final int MAX_TOKEN_LENGTH = 8_192;

    private static final String GUEST = SessionManager.GUEST_PREFIX;
    private static final int GUEST_NAME_BYTES = 12;
    private static final int MAX_GUEST_CREDENTIALS = 64;
    private static final int MIN_SECRET_LENGTH = 32;
    private static final int THREADS = 4;
    private static final int MAX_WAITING = 4_096;
    private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();

    private final Secret guestSecret;
    private final boolean admitsGuests;
    private final @Nullable Authenticator authenticator;
    private final Duration timeout;
    private final SecureRandom random = new SecureRandom();
    private final ExecutorService threads = new ThreadPoolExecutor(
            THREADS,
            THREADS,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(MAX_WAITING),
            new DefaultThreadFactory("authenticator", true));

    public PlayerAuthenticator(
            Secret meshSecret, boolean admitsGuests, @Nullable Authenticator authenticator, Duration timeout) {
        guestSecret = meshSecret.derive("guests");
        this.admitsGuests = admitsGuests;
        this.authenticator = authenticator;
        this.timeout = timeout;
    }

    public static String requireSecret(String what, String secret) {
        if (secret.length() < MIN_SECRET_LENGTH) {
            throw new IllegalArgumentException(what + " has " + MIN_SECRET_LENGTH + " characters or more, not "
                    + secret.length() + " (make one with: openssl rand -hex 32)");
        }
        return secret;
    }

    /**
     * Fails with {@link Authenticator.Denied} if the token is bad. Any other failure means that it could not be
     * checked.
     *
     * @param claimsType what the room's rules read the token's claims as, if they read any
     */
    public CompletableFuture<Identity> identify(String token, @Nullable Class<? extends Record> claimsType) {
        try {
            if (token.length() > MAX_TOKEN_LENGTH) {
                throw new Authenticator.Denied("a token has at most " + MAX_TOKEN_LENGTH + " characters");
            }
            if (token.isEmpty() || token.startsWith(GUEST)) {
                return withClaims(guest(token), Map.of(), claimsType);
            }
            if (authenticator == null) {
                throw new Authenticator.Denied("this mirror admits only guests, who first join without a token");
            }
            return ask(authenticator, token, claimsType);
        } catch (Authenticator.Denied | RejectedExecutionException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private Identity guest(String token) {
        if (!admitsGuests) {
            throw new Authenticator.Denied("this mirror admits no guests");
        }
        if (token.isEmpty()) {
            byte[] bytes = new byte[GUEST_NAME_BYTES];
            random.nextBytes(bytes);
            String name = GUEST + BASE64.encodeToString(bytes);
            return new Identity(new PlayerId(name), credential(name), Bytes.EMPTY);
        }
        // A browser that has met several meshes at one address offers the credentials of all.
        for (String offered : token.split(" ", MAX_GUEST_CREDENTIALS)) {
            String name = offered.substring(0, Math.max(0, offered.indexOf('.')));
            if (MessageDigest.isEqual(credential(name).getBytes(UTF_8), offered.getBytes(UTF_8))) {
                return new Identity(new PlayerId(name), offered.equals(token) ? "" : offered, Bytes.EMPTY);
            }
        }
        throw new Authenticator.Denied("this mesh did not issue that guest's credential");
    }

    private String credential(String name) {
        return name + "." + BASE64.encodeToString(guestSecret.sign(new ByteWriter().text(name)));
    }

    private CompletableFuture<Identity> ask(
            Authenticator authenticator, String token, @Nullable Class<? extends Record> claimsType) {
        // A call that is still waiting for a thread when its time is up is never made.
        CompletableFuture<CompletionStage<Authenticator.Verified>> call =
                CompletableFuture.supplyAsync(() -> authenticator.verify(token), threads);
        return call.orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
                .thenCompose(answer -> answer)
                .thenCompose(verified -> withClaims(named(verified.player()), verified.claims(), claimsType))
                .orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS);
    }

    private static Identity named(PlayerId player) {
        if (player.name().startsWith(GUEST)) {
            throw new Authenticator.Denied("only a guest's name starts with " + GUEST);
        }
        return new Identity(player, "", Bytes.EMPTY);
    }

    /** The record's constructor is the game's code, so it runs on this class's threads, whichever thread has the answer. */
    private CompletableFuture<Identity> withClaims(
            Identity identity, Map<String, ?> claims, @Nullable Class<? extends Record> type) {
        return type == null
                ? CompletableFuture.completedFuture(identity)
                : CompletableFuture.supplyAsync(
                                () -> new Identity(identity.player(), identity.token(), encode(claims, type)), threads)
                        .orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS);
    }

    private static Bytes encode(Map<String, ?> claims, Class<? extends Record> type) {
        try {
            return Claims.encode(claims, type);
        } catch (UnfitException e) {
            throw new Authenticator.Denied(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
