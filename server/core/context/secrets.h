// Game codes and the tokens of seats: making them, and reading them as typed. Also the hashes that
// the server keeps in place of tokens and keys.
#pragma once

#include "server/core/limits/config.h"
#include "server/core/rows/history.h"

// The text goes to the player once. The server keeps only the hash.
typedef struct {
    char text[2 * TOKEN_BYTES + 1];
    TokenHash hash;
} Token;

uint64_t secrets_number(const RandomSource *secrets);

// Returns a random code. The caller must check that it is not already in use.
Code secrets_new_code(const RandomSource *secrets);
Token secrets_new_token(const RandomSource *secrets);

// Returns a random hash, which no known token matches.
TokenHash secrets_unknown_hash(const RandomSource *secrets);

// Both take any letter case, and fail on text of the wrong shape.
bool code_read(const char *text, Code *code);
bool token_read(const char *text, Token *token); // fills in its hash too

TokenHash key_hash(const Key *key);

// Compares in constant time, so that timing reveals nothing about a hash.
bool token_hashes_match(const TokenHash *a, const TokenHash *b);
