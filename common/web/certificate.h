// A server's own certificate, which it makes for itself. No authority vouches for it: as with ssh,
// a client knows it by the fingerprint of its public key.
#pragma once

#include <openssl/types.h>

#include "common/util/util.h"

// The SHA-256 of the public key as DER, in hexadecimal. Empty for none.
typedef struct {
    char text[65];
} Fingerprint;

// Returns NULL when out of memory.
X509 *certificate_new(EVP_PKEY *key);

// Empty unless it is a certificate of the kind that certificate_new makes. A proxy may answer TLS
// with a throwaway certificate, which must not be taken for the server's.
Fingerprint certificate_fingerprint(const X509 *certificate);
