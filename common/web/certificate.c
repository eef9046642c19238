#include "common/web/certificate.h"

#include <openssl/x509.h>

static const char subject[] = "ttt-server";

// It never expires: RFC 5280 sets that date aside to say so.
X509 *certificate_new(EVP_PKEY *key) {
    X509 *certificate = X509_new();
    X509_NAME *name = certificate ? X509_get_subject_name(certificate) : NULL;
    if (name &&
        X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const unsigned char *)subject, -1, -1,
                                   0) &&
        X509_set_issuer_name(certificate, name) &&
        ASN1_INTEGER_set(X509_get_serialNumber(certificate), 1) &&
        ASN1_TIME_set(X509_getm_notBefore(certificate), 0) &&
        ASN1_TIME_set_string_X509(X509_getm_notAfter(certificate), "99991231235959Z") &&
        X509_set_pubkey(certificate, key) && X509_sign(certificate, key, NULL) > 0)
        return certificate;
    X509_free(certificate);
    return NULL;
}

Fingerprint certificate_fingerprint(const X509 *certificate) {
    Fingerprint fingerprint = {{0}};
    char name[sizeof subject + 1] = "";
    if (certificate)
        X509_NAME_get_text_by_NID(X509_get_subject_name(certificate), NID_commonName, name,
                                  sizeof name);
    if (strcmp(name, subject) != 0) return fingerprint;
    unsigned char *key = NULL;
    unsigned char digest[EVP_MAX_MD_SIZE];
    unsigned digest_size = 0;
    const int key_size = i2d_PUBKEY(X509_get0_pubkey(certificate), &key);
    if (key_size > 0 && EVP_Digest(key, (size_t)key_size, digest, &digest_size, EVP_sha256(), NULL))
        for (size_t i = 0; i < digest_size; i++)
            snprintf(fingerprint.text + 2 * i, 3, "%02x", digest[i]);
    OPENSSL_free(key);
    return fingerprint;
}
