#include "common/util/hash_table.h"

static size_t bucket_count(const HashTable *table) {
    return (size_t)1 << table->bits;
}

// Multiply-shift hashing: the high bits of the product depend on all of the key.
static HashNode **bucket_of(const HashTable *table, uint64_t key) {
    return &table->buckets[key * table->multiplier >> (64 - table->bits)];
}

static void push(const HashTable *table, HashNode *node) {
    HashNode **bucket = bucket_of(table, node->key);
    node->next = *bucket;
    *bucket = node;
}

void hash_table_init(HashTable *table, uint64_t seed) {
    *table = (HashTable){.buckets = table->first_buckets, .bits = 1, .multiplier = seed | 1};
}

void hash_table_free(HashTable *table, void (*free_item)(HashNode *node)) {
    for (size_t i = 0; free_item && table->count > 0; i++) {
        for (HashNode *node = NULL; (node = table->buckets[i]);) {
            hash_table_set(table, node, NO_KEY);
            free_item(node);
        }
    }
    if (table->buckets != table->first_buckets) free(table->buckets);
}

// Without memory to grow, the chains just get longer.
static void grow(HashTable *table) {
    HashTable grown = *table;
    grown.bits++;
    grown.buckets = calloc(bucket_count(&grown), sizeof(HashNode *));
    if (!grown.buckets) return;
    for (size_t i = 0; i < bucket_count(table); i++) {
        for (HashNode *node = table->buckets[i], *next = NULL; node; node = next) {
            next = node->next;
            push(&grown, node);
        }
    }
    hash_table_free(table, NULL);
    *table = grown;
}

void hash_table_set(HashTable *table, HashNode *node, uint64_t key) {
    if (node->key == key) return;
    if (node->key != NO_KEY) {
        HashNode **link = bucket_of(table, node->key);
        while (*link != node)
            link = &(*link)->next;
        *link = node->next;
        table->count--;
    }
    node->key = key;
    if (key == NO_KEY) return;
    if (++table->count > bucket_count(table)) grow(table);
    push(table, node);
}

static HashNode *first_with_key(HashNode *node, uint64_t key) {
    while (node && node->key != key)
        node = node->next;
    return node;
}

HashNode *hash_table_find(const HashTable *table, uint64_t key) {
    return first_with_key(*bucket_of(table, key), key);
}

HashNode *hash_table_find_next(const HashNode *node) {
    return first_with_key(node->next, node->key);
}

HashNode *hash_table_walk(const HashTable *table, const HashNode *previous) {
    if (previous && previous->next) return previous->next;
    const size_t start =
        previous ? (size_t)(bucket_of(table, previous->key) - table->buckets) + 1 : 0;
    for (size_t i = start; i < (size_t)1 << table->bits; i++)
        if (table->buckets[i]) return table->buckets[i];
    return NULL;
}
