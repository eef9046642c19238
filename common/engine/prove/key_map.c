// Open addressing. A slot is a key and then its record, and is free while the key's check is 0.
#include "common/engine/prove/key_map.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 1024 };

static Key *slot_at(const KeyMap *map, size_t record_size, size_t index) {
    return (Key *)(void *)(map->slots +
                           (index & (map->capacity - 1)) * (sizeof(Key) + record_size));
}

// The key's slot, or the free one where it belongs.
static Key *slot_for(const KeyMap *map, size_t record_size, Key key) {
    for (size_t index = (size_t)key.place;; index++) {
        Key *slot = slot_at(map, record_size, index);
        if (!slot->check || (slot->check == (key.check | 1) && slot->place == key.place))
            return slot;
    }
}

void *key_map_find(const KeyMap *map, size_t record_size, Key key) {
    Key *slot = map->count > 0 ? slot_for(map, record_size, key) : NULL;
    return slot && slot->check ? slot + 1 : NULL;
}

static bool grow(KeyMap *map, size_t record_size) {
    const size_t capacity = map->capacity ? 2 * map->capacity : FIRST_CAPACITY;
    const KeyMap grown = {calloc(capacity, sizeof(Key) + record_size), capacity, map->count};
    if (!grown.slots) return false;
    for (size_t i = 0; i < map->capacity; i++) {
        const Key *slot = slot_at(map, record_size, i);
        if (slot->check)
            memcpy(slot_for(&grown, record_size, *slot), slot, sizeof(Key) + record_size);
    }
    free(map->slots);
    *map = grown;
    return true;
}

void *key_map_add(KeyMap *map, size_t record_size, Key key) {
    assert(record_size % _Alignof(Key) == 0);
    if (4 * map->count >= 3 * map->capacity && !grow(map, record_size)) return NULL;
    Key *slot = slot_for(map, record_size, key);
    *slot = (Key){key.place, key.check | 1};
    map->count++;
    return slot + 1;
}

void key_map_free(KeyMap *map) {
    free(map->slots);
    *map = (KeyMap){0};
}
