// An intrusive hash table: the nodes live inside the items, so inserting one never fails.
#pragma once

#include "common/util/util.h"

enum { NO_KEY = 0 };

typedef struct HashNode {
    struct HashNode *next;
    uint64_t key;
} HashNode;

typedef struct {
    HashNode **buckets;
    unsigned bits;
    size_t count;
    uint64_t multiplier;
    HashNode *first_buckets[2]; // so that making a table cannot fail, though it must not move
} HashTable;

// The secret seed keeps clients from choosing keys that collide.
void hash_table_init(HashTable *table, uint64_t seed);
void hash_table_free(HashTable *table, void (*free_item)(HashNode *node)); // that may be NULL

// Inserts a node, changes its key or (with NO_KEY) removes it. Keys may repeat.
void hash_table_set(HashTable *table, HashNode *node, uint64_t key);

HashNode *hash_table_find(const HashTable *table, uint64_t key);
HashNode *hash_table_find_next(const HashNode *node);

// Walks all the nodes, in no particular order. Pass NULL to start.
HashNode *hash_table_walk(const HashTable *table, const HashNode *previous);
