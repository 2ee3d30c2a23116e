package dev.mirrorwarp.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.server.Authenticator;
import dev.mirrorwarp.server.Certificates;
import dev.mirrorwarp.server.Certificates.Issued;
import dev.mirrorwarp.server.Counting;
import dev.mirrorwarp.server.Jwt;
import dev.mirrorwarp.server.MirrorServer;
import dev.mirrorwarp.server.RawWebSocket;
import dev.mirrorwarp.server.gateway.TlsTest;
import dev.mirrorwarp.wire.protocol.Farewell;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class AuthenticationTest {
    private static final String SECRET = Counting.SECRET.repeat(2);
    private static final String LATER = "\"exp\":9999999999";
    private static final String ANN = "{\"sub\":\"ann\"," + LATER + "}";

    @TempDir
    Path folder;

    @Test
    void guestsCredentialCannotBeForgedOrTakenToAnotherMesh() {
        try (MirrorServer server = Counting.server().start();
                MirrorServer other = Counting.server().start()) {
            ServerMessage.Welcome ann = (ServerMessage.Welcome) RawWebSocket.answer(server, "");
            ServerMessage.Welcome bob = (ServerMessage.Welcome) RawWebSocket.answer(server, "");
            String name = ann.player().name();

            assertThat(outcome(server, ann.token())).isEqualTo(name);
            for (String forged : List.of(
                    name, name + ".", bob.token().replace(bob.player().name(), name), ann.token() + "A", "ann")) {
                assertThat(outcome(server, forged)).startsWith("UNAUTHORIZED");
            }
            assertThat(outcome(other, ann.token())).startsWith("UNAUTHORIZED");

            // Of several, each mesh takes its own, and says which that is.
            ServerMessage.Welcome cy = (ServerMessage.Welcome) RawWebSocket.answer(other, "");
            assertThat(RawWebSocket.answer(server, cy.token() + " " + ann.token() + " " + bob.token()))
                    .isInstanceOfSatisfying(ServerMessage.Welcome.class, welcome -> {
                        assertThat(welcome.player()).isEqualTo(ann.player());
                        assertThat(welcome.token()).isEqualTo(ann.token());
                    });
            assertThat(outcome(other, ann.token() + " " + bob.token())).startsWith("UNAUTHORIZED");
        }
    }

    @Test
    void authenticatorShutsOutGuestsUnlessTheyAreAllowed() throws JOSEException {
        try (MirrorServer strict =
                        Counting.server().authenticator(Jwt.secret(SECRET)).start();
                MirrorServer mixed = Counting.server()
                        .authenticator(Jwt.secret(SECRET))
                        .guests(true)
                        .start()) {
            assertThat(outcome(strict, hs256(ANN))).isEqualTo("ann");
            assertThat(outcome(strict, "")).isEqualTo("UNAUTHORIZED: this mirror admits no guests");
            assertThat(outcome(strict, "x".repeat(9_000))).contains("at most 8192");

            String guest = outcome(mixed, "");
            assertThat(guest).startsWith("guest:");
            assertThat(outcome(mixed, hs256(ANN.replace("ann", guest))))
                    .startsWith("UNAUTHORIZED: only a guest's name");
        }
    }

    @Test
    void authenticatorThatFailsOrHangsIsAnOutageAndHoldsUpNobody() {
        Authenticator authenticator = token -> switch (token) {
            case "denied" -> throw new Authenticator.Denied("banned");
            case "broken" -> throw new IllegalStateException("hidden");
            case "late" -> new CompletableFuture<>();
            case "blocked" -> {
                try {
                    new CountDownLatch(1).await();
                } catch (InterruptedException closed) {
                    Thread.currentThread().interrupt();
                }
                yield null;
            }
            default -> CompletableFuture.supplyAsync(() -> new PlayerId(token));
        };
        ServerMessage.Closed outage = new ServerMessage.Closed(Farewell.UNAVAILABLE, "the token could not be checked");
        try (MirrorServer server = Counting.server()
                        .authenticator(authenticator)
                        .joinTimeout(Duration.ofSeconds(4))
                        .start();
                RawWebSocket late = new RawWebSocket(server).ask("late");
                RawWebSocket blocked = new RawWebSocket(server).ask("blocked")) {
            assertThat(outcome(server, "ann")).isEqualTo("ann");
            assertThat(outcome(server, "denied")).isEqualTo("UNAUTHORIZED: banned");
            assertThat(List.of(RawWebSocket.answer(server, "broken"), late.farewell(), blocked.farewell()))
                    .containsOnly(outage);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "sub":"ann","iss":"us","aud":["x","game"],LATER          | ann
            "sub":"ann","iss":"us","aud":"game"                      | missing required claims: [exp]
            "sub":"ann","iss":"us","aud":"game","exp":null           | missing required claims: [exp]
            "sub":"ann","iss":"us","aud":"game","exp":1000           | Expired JWT
            "sub":"ann","iss":"us","aud":"game","nbf":9999999999,LATER | before use time
            "sub":"ann","iss":"them","aud":"game",LATER              | iss claim
            "sub":"ann","aud":"game",LATER                           | missing required claims: [iss]
            "sub":"ann","iss":"us",LATER                             | missing required aud claim
            "sub":"ann","iss":"us","aud":"shop",LATER                | aud claim rejected
            "sub":"ann","iss":"us","client_id":"game",LATER          | ann
            "sub":"ann","iss":"us","client_id":"shop",LATER          | aud claim rejected
            "sub":"ann","iss":"us","client_id":"game","aud":"shop",LATER | aud claim rejected
            "sub":null,"iss":"us","aud":"game",LATER                 | missing required claims: [sub]
            "iss":"us","aud":"game",LATER                            | missing required claims: [sub]
            "sub":"","iss":"us","aud":"game",LATER                   | the token's subject will not do
            """)
    void claimsAreChecked(String claims, String outcome) throws JOSEException {
        Jwt jwt = Jwt.secret(SECRET).issuer("us").audience("game");

        assertThat(outcome(jwt, hs256("{" + claims.replace("LATER", LATER) + "}")))
                .satisfies(answer -> assertThat(answer).contains(outcome).matches("ann|the token's .*"));
    }

    @Test
    void aTokenForSomeAudienceIsRefusedWhereNoneIsSet() throws JOSEException {
        assertThat(outcome(Jwt.secret(SECRET), hs256("{\"sub\":\"ann\",\"aud\":\"shop\"," + LATER + "}")))
                .contains("aud claim rejected");
        assertThat(outcome(Jwt.secret(SECRET), hs256("{\"sub\":\"ann\",\"client_id\":\"shop\"," + LATER + "}")))
                .contains("aud claim rejected");
    }

    @Test
    void onlyTheKeysOwnAlgorithmsCount() throws Exception {
        RSAKey rsa = new RSAKeyGenerator(2_048).keyID("r").generate();
        ECKey ec = new ECKeyGenerator(Curve.P_256).keyID("e").generate();
        String pem = TlsTest.pem("PUBLIC KEY", rsa.toPublicKey().getEncoded())
                + TlsTest.pem("PUBLIC KEY", ec.toPublicKey().getEncoded());
        String unsigned = new PlainJWT(JWTClaimsSet.parse(ANN)).serialize();

        for (String keys :
                List.of(pem, pem.indent(4), pem.replace("\n", " "), new JWKSet(List.<JWK>of(rsa, ec)).toString())) {
            Jwt jwt = Jwt.publicKeys(Files.writeString(folder.resolve("keys"), "\uFEFF" + keys.replace("\n", "\r\n")));

            assertThat(outcome(jwt, sign(JWSAlgorithm.RS256, "r", new RSASSASigner(rsa), ANN)))
                    .isEqualTo("ann");
            assertThat(outcome(jwt, sign(JWSAlgorithm.ES256, null, new ECDSASigner(ec), ANN)))
                    .isEqualTo("ann");
            JWSSigner stranger = new ECDSASigner(new ECKeyGenerator(Curve.P_256).generate());
            assertThat(outcome(jwt, sign(JWSAlgorithm.ES256, "e", stranger, ANN)))
                    .contains("signature is not good");
            for (byte[] confused :
                    List.of(keys.getBytes(UTF_8), rsa.toPublicKey().getEncoded())) {
                assertThat(outcome(jwt, sign(JWSAlgorithm.HS256, "r", new MACSigner(confused), ANN)))
                        .contains("signature is not good");
            }
            assertThat(outcome(jwt, unsigned)).contains("not a signed JWT");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Jwt.secret(keys))
                    .withMessageContaining("not a secret");
        }
        assertThat(outcome(Jwt.secret(SECRET), unsigned)).contains("not a signed JWT");
        assertThat(outcome(Jwt.secret(SECRET), sign(JWSAlgorithm.HS512, null, new MACSigner(SECRET), ANN)))
                .contains("not good");
        assertThat(outcome(Jwt.secret(Counting.SECRET), hs256(ANN))).contains("not good");
    }

    @Test
    void everyCertificateInAFileCountsButNotTheAuthorityOfAChain() throws Exception {
        Issued first = Certificates.selfSigned("RSA", 1);
        Issued second = Certificates.selfSigned("RSA", 1);
        Issued authority = Certificates.issue("authority", "RSA", 1, null);
        Issued leaf = Certificates.issue("leaf", "RSA", 1, authority);
        StringBuilder pem = new StringBuilder();
        for (Issued each : List.of(first, second, leaf, authority)) {
            pem.append("subject=").append(each.name()).append('\n').append(Certificates.pem(each.certificate()));
        }
        Jwt jwt = Jwt.publicKeys(Files.writeString(folder.resolve("keys.pem"), pem));

        for (Issued each : List.of(first, second, leaf, authority)) {
            assertThat(outcome(
                            jwt,
                            sign(
                                    JWSAlgorithm.RS256,
                                    "any",
                                    new RSASSASigner(each.keys().getPrivate()),
                                    ANN)))
                    .isEqualTo(each.equals(authority) ? "the token's signature is not good" : "ann");
        }
    }

    @Test
    void anAccessTokenMayHaveItsOwnType() throws JOSEException {
        JWSObject token = new JWSObject(
                new JWSHeader.Builder(JWSAlgorithm.HS256)
                        .type(new JOSEObjectType("at+jwt"))
                        .build(),
                new Payload(ANN));
        token.sign(new MACSigner(SECRET));

        assertThat(outcome(Jwt.secret(SECRET), token.serialize())).isEqualTo("ann");
    }

    private static String hs256(String claims) throws JOSEException {
        return sign(JWSAlgorithm.HS256, null, new MACSigner(SECRET), claims);
    }

    private static String sign(JWSAlgorithm algorithm, String key, JWSSigner signer, String claims)
            throws JOSEException {
        JWSObject token =
                new JWSObject(new JWSHeader.Builder(algorithm).keyID(key).build(), new Payload(claims));
        token.sign(signer);
        return token.serialize();
    }

    private static String outcome(Jwt jwt, String token) {
        return jwt.authenticate(token)
                .handle((player, denied) -> player == null ? denied.getMessage() : player.name())
                .toCompletableFuture()
                .join();
    }

    private static String outcome(MirrorServer server, String token) {
        ServerMessage answer = RawWebSocket.answer(server, token);
        return answer instanceof ServerMessage.Closed closed
                ? closed.reason() + ": " + closed.detail()
                : ((ServerMessage.Welcome) answer).player().name();
    }
}
