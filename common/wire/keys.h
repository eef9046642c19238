// A player's key: making a new one, and reading one as a person types it.
#pragma once

#include "common/util/util.h"

enum { MIN_KEY_CHARS = 16, NEW_KEY_CHARS = 20, MAX_KEY_CHARS = 64 };

typedef struct {
    char text[MAX_KEY_CHARS + 1];
} Key;

// Where secrets and the toss come from. A test supplies a seeded generator.
typedef struct {
    void *context;
    void (*fill)(void *context, void *bytes, size_t size);
} RandomSource;

// Writes up to ten random letters and digits that are easy to copy by hand, with no terminator.
void random_characters(RandomSource random, char *text, size_t count);

// A new key has 95 random bits.
Key key_new(RandomSource random);

// Leaves out spaces and dashes, and gives the rest in lower case. Fails unless that is
// MIN_KEY_CHARS to MAX_KEY_CHARS letters and digits.
bool key_read(const char *text, Key *key);
