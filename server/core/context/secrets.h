// Game codes and the tokens of seats: making them, and reading them as typed. Also the hashes that
// the server keeps in place of tokens and keys.
#pragma once

#include <openssl/types.h>

#include "server/core/limits/config.h"
#include "server/core/rows/history.h"

typedef struct {
    RandomSource random;
    EVP_MD *sha256;
} Secrets;

// The text goes to the player once. The server keeps only the hash.
typedef struct {
    char text[2 * TOKEN_BYTES + 1];
    TokenHash hash;
} Token;

bool secrets_init(Secrets *secrets, RandomSource random);
void secrets_free(Secrets *secrets);

uint64_t secrets_number(const Secrets *secrets);

// Returns a random code. The caller must check that it is not already in use.
Code secrets_new_code(const Secrets *secrets);
bool secrets_new_token(const Secrets *secrets, Token *token);

// Returns a random hash, which no known token matches.
TokenHash secrets_unknown_hash(const Secrets *secrets);

// Both take any letter case, and fail on text of the wrong shape.
bool code_read(const char *text, Code *code);
bool token_read(const char *text, Token *token);

// Both fill in the hash, and fail only when out of memory.
bool secrets_hash_token(const Secrets *secrets, Token *token);
bool secrets_hash_key(const Secrets *secrets, const Key *key, TokenHash *hash);

// Compares in constant time, so that timing reveals nothing about a hash.
bool token_hashes_match(const TokenHash *a, const TokenHash *b);
