// Game codes and seat tokens: making them, and reading them as typed.
#pragma once

#include <openssl/types.h>

#include "server/core/core.h"

typedef struct {
    Chance chance;
    EVP_MD *sha256;
} Secrets;

// The text goes to the player once. The server keeps only the hash.
typedef struct {
    char text[2 * TOKEN_BYTES + 1];
    TokenHash hash;
} Token;

bool secrets_init(Secrets *secrets, Chance chance);
void secrets_free(Secrets *secrets);

uint64_t secrets_number(const Secrets *secrets);

// A code that no game in the history has. It may still belong to a live game.
Code secrets_new_code(const Secrets *secrets);
bool secrets_new_token(const Secrets *secrets, Token *token);

// Both take any letter case, and fail on text of the wrong shape.
bool code_read(const char *text, Code *code);
bool token_read(const char *text, Token *token);

// Fills in the hash. Fails only when out of memory.
bool secrets_hash_token(const Secrets *secrets, Token *token);
