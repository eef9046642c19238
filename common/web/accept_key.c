#include "common/web/accept_key.h"

#include <openssl/evp.h>

bool accept_key_for(const char *key, AcceptKey *accept) {
    char salted[128];
    unsigned char digest[EVP_MAX_MD_SIZE];
    unsigned digest_size = 0;
    snprintf(salted, sizeof salted, "%.64s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", key);
    if (!EVP_Digest(salted, strlen(salted), digest, &digest_size, EVP_sha1(), NULL)) return false;
    EVP_EncodeBlock((unsigned char *)accept->text, digest, (int)digest_size);
    return true;
}
