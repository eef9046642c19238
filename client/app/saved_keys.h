// The keys in the state folder: one file, mode 0600, for each player of each server.
#pragma once

#include "client/link/address.h"
#include "client/model/game_choice.h"

typedef struct {
    char name[MAX_NAME_BYTES + 1];
    char key[MAX_TOKEN_BYTES + 1];
} SavedKey;

// The most recently used key under that name, or under any if the name is empty.
bool saved_key_find(const Address *address, const char *name, SavedKey *found);

// Files the key under this name, in place of any other name, and marks it as just used.
bool saved_key_keep(const Address *address, const SavedKey *saved, Problem *problem);
