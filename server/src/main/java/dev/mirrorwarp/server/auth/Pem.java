package dev.mirrorwarp.server.auth;

import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.X509EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;

/** The keys and certificates in a PEM file. */
public record Pem(String text) {
    public List<byte[]> blocks(String label) throws GeneralSecurityException {
        try {
            return Pattern.compile("-----BEGIN " + label + "-----([^-]*)-----END")
                    .matcher(text)
                    .results()
                    .map(block -> Base64.getMimeDecoder().decode(block.group(1)))
                    .toList();
        } catch (IllegalArgumentException e) {
            throw new GeneralSecurityException("its " + label + " block is damaged", e);
        }
    }

    public List<X509Certificate> certificates() throws GeneralSecurityException {
        List<X509Certificate> certificates = new ArrayList<>();
        CertificateFactory factory = CertificateFactory.getInstance("X.509");
        for (byte[] block : blocks("CERTIFICATE")) {
            certificates.add((X509Certificate) factory.generateCertificate(new ByteArrayInputStream(block)));
        }
        return certificates;
    }

    /** Its RSA and EC public keys, and that of its first certificate: the others are that one's issuers. */
    List<PublicKey> publicKeys() throws GeneralSecurityException {
        List<PublicKey> keys = new ArrayList<>();
        certificates().stream().limit(1).forEach(certificate -> keys.add(certificate.getPublicKey()));
        for (byte[] block : blocks("PUBLIC KEY")) {
            X509EncodedKeySpec encoded = new X509EncodedKeySpec(block);
            try {
                keys.add(KeyFactory.getInstance("RSA").generatePublic(encoded));
            } catch (InvalidKeySpecException notRsa) {
                keys.add(KeyFactory.getInstance("EC").generatePublic(encoded));
            }
        }
        return keys;
    }
}
