#define OPENSSL_API_COMPAT 10101 // for SHA256_Init, which unlike its successor cannot fail
#include "server/core/context/secrets.h"

#include <ctype.h>
#include <openssl/crypto.h>
#include <openssl/sha.h>

// Tokens and keys are random and too long to guess, so a plain hash needs no salt or stretching,
// and half of it is enough.
static TokenHash hash_of(const char *text) {
    unsigned char digest[SHA256_DIGEST_LENGTH];
    SHA256_CTX state;
    TokenHash hash;
    SHA256_Init(&state);
    SHA256_Update(&state, text, strlen(text));
    SHA256_Final(digest, &state);
    memcpy(hash.bytes, digest, sizeof hash);
    return hash;
}

uint64_t secrets_number(const RandomSource *secrets) {
    uint64_t number = 0;
    secrets->fill(secrets->context, &number, sizeof number);
    return number;
}

Code secrets_new_code(const RandomSource *secrets) {
    Code code = {{0}};
    random_characters(*secrets, code.text, CODE_CHARS);
    return code;
}

Token secrets_new_token(const RandomSource *secrets) {
    uint8_t bytes[TOKEN_BYTES];
    Token token = {0};
    secrets->fill(secrets->context, bytes, sizeof bytes);
    for (size_t i = 0; i < 2 * sizeof bytes; i++)
        token.text[i] = "0123456789abcdef"[i % 2 ? bytes[i / 2] & 15 : bytes[i / 2] >> 4];
    token.hash = hash_of(token.text);
    return token;
}

bool code_read(const char *text, Code *code) {
    *code = (Code){{0}};
    size_t length = 0;
    for (; *text; text++) {
        // A code that was read out may be written down as "ABC DEF", "abc-def" or "#ABCDEF".
        if (strchr(" \t-#", *text)) continue;
        if (length == CODE_CHARS || !isalnum((unsigned char)*text)) return false;
        code->text[length++] = (char)toupper((unsigned char)*text);
    }
    return length == CODE_CHARS;
}

bool token_read(const char *text, Token *token) {
    *token = (Token){0};
    for (size_t i = 0; i < sizeof token->text - 1; i++) {
        if (!isxdigit((unsigned char)text[i])) return false;
        token->text[i] = (char)tolower((unsigned char)text[i]);
    }
    token->hash = hash_of(token->text);
    return text[sizeof token->text - 1] == '\0';
}

TokenHash key_hash(const Key *key) {
    Key plain = {0};
    key_read(key->text, &plain);
    return hash_of(plain.text);
}

bool token_hashes_match(const TokenHash *a, const TokenHash *b) {
    return CRYPTO_memcmp(a, b, sizeof *a) == 0;
}

TokenHash secrets_unknown_hash(const RandomSource *secrets) {
    TokenHash hash;
    secrets->fill(secrets->context, &hash, sizeof hash);
    return hash;
}
