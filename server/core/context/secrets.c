#include "server/core/context/secrets.h"

#include <ctype.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>

// The alphabet leaves out 0 1 2 5 8 I L O U, which look or sound like other characters.
static const char code_alphabet[] = "ABCDEFGHJKMNPQRSTVWXYZ34679";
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
    const size_t base = sizeof code_alphabet - 1;
    Code code = {{0}};
    uint64_t number = secrets_number(secrets);
    for (size_t i = 0; i < CODE_CHARS; i++, number /= base)
        code.text[i] = code_alphabet[number % base];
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

// A token is 128 random bits, so a plain hash needs no salt or stretching, and half of it is
// enough.
bool secrets_hash_token(const Secrets *secrets, Token *token) {
    unsigned char digest[EVP_MAX_MD_SIZE];
    if (!EVP_Digest(token->text, sizeof token->text - 1, digest, NULL, secrets->sha256, NULL))
        return false;
    memcpy(token->hash.bytes, digest, TOKEN_BYTES);
    return true;
}

bool token_hashes_match(const TokenHash *a, const TokenHash *b) {
    return CRYPTO_memcmp(a, b, sizeof *a) == 0;
}

TokenHash secrets_unknown_hash(const Secrets *secrets) {
    TokenHash hash;
    secrets->random.fill(secrets->random.context, &hash, sizeof hash);
    return hash;
}
