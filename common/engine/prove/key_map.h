// Records of one size, found by their key. Unlike the transposition table it grows, and forgets
// nothing. A zeroed KeyMap is empty.
#pragma once

#include "common/engine/transposition.h"

typedef struct {
    char *slots;
    size_t capacity; // a power of two
    size_t count;
} KeyMap;

// Both results last until the next key_map_add.
void *key_map_find(const KeyMap *map, size_t record_size, Key key);
// Room for the record of a new key, or NULL if memory has run out.
void *key_map_add(KeyMap *map, size_t record_size, Key key);

void key_map_free(KeyMap *map);
