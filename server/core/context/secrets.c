#include "server/core/context/secrets.h"

#include <ctype.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>

static const char hex_digits[] = "0123456789abcdef";

bool secrets_init(Secrets *secrets, RandomSource random) {
    *secrets = (Secrets){random, EVP_MD_fetch(NULL, "SHA256", NULL)};
    // A server that cannot hash should fail at start-up, and not at its first game.
    return secrets->sha256 && secrets_hash_token(secrets, &(Token){0});
}

void secrets_free(Secrets *secrets) {
    EVP_MD_free(secrets->sha256);
}

uint64_t secrets_number(const Secrets *secrets) {
    uint64_t number = 0;
    secrets->random.fill(secrets->random.context, &number, sizeof number);
    return number;
}

Code secrets_new_code(const Secrets *secrets) {
    Code code = {{0}};
    random_characters(secrets->random, code.text, CODE_CHARS);
    return code;
}

bool secrets_new_token(const Secrets *secrets, Token *token) {
    uint8_t bytes[TOKEN_BYTES];
    secrets->random.fill(secrets->random.context, bytes, sizeof bytes);
    *token = (Token){0};
    for (size_t i = 0; i < TOKEN_BYTES; i++) {
        token->text[2 * i] = hex_digits[bytes[i] >> 4];
        token->text[2 * i + 1] = hex_digits[bytes[i] & 15];
    }
    return secrets_hash_token(secrets, token);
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
    return text[sizeof token->text - 1] == '\0';
}

// Tokens and keys are random and too long to guess, so a plain hash needs no salt or stretching,
// and half of it is enough.
static bool hash_text(const Secrets *secrets, const char *text, size_t length, TokenHash *hash) {
    unsigned char digest[EVP_MAX_MD_SIZE];
    if (!EVP_Digest(text, length, digest, NULL, secrets->sha256, NULL)) return false;
    memcpy(hash->bytes, digest, TOKEN_BYTES);
    return true;
}

bool secrets_hash_token(const Secrets *secrets, Token *token) {
    return hash_text(secrets, token->text, sizeof token->text - 1, &token->hash);
}

bool secrets_hash_key(const Secrets *secrets, const Key *key, TokenHash *hash) {
    Key plain;
    return key_read(key->text, &plain) && hash_text(secrets, plain.text, strlen(plain.text), hash);
}

bool token_hashes_match(const TokenHash *a, const TokenHash *b) {
    return CRYPTO_memcmp(a, b, sizeof *a) == 0;
}

TokenHash secrets_unknown_hash(const Secrets *secrets) {
    TokenHash hash;
    secrets->random.fill(secrets->random.context, &hash, sizeof hash);
    return hash;
}
