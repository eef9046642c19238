// What the core keeps in the store rather than in memory: the rows that it adds to a Batch, and
// the queries that its jobs make. All are plain data, so they can cross threads.
#pragma once

#include "common/rules/series.h"
#include "common/util/buffer.h"

// These numbers are stored.
typedef enum { ENTRY_GAME = 1 } EntryType;

typedef enum { ROW_ROUND, ROW_CLOSED_GAME } RowType;

typedef struct {
    char text[CODE_CHARS + 1];
} Code;

typedef struct {
    char text[MAX_NAME_BYTES + 1];
} Name;

// A game's rounds form a chain, from the latest back to the first.
typedef struct {
    uint64_t id;
    uint64_t previous_id;
    int64_t ended_at;
    int n;
    int k;
    uint32_t round;
    Status result;
    Reason reason;
    Code code;
    Name x_name;
    Name o_name;
    Moves moves;
} RoundRow;

typedef struct {
    uint64_t last_round_id;
    Code code;
} ClosedGameRow;

typedef struct {
    Code code;
    uint64_t last_round_id; // where the chain starts; 0 to look the code up among closed games
    size_t most;
    Buffer rounds; // the result: RoundRows, latest first
} RoundsQuery;

// Each is false if the store cannot be read.
typedef struct History History;
struct History {
    bool (*read_rounds)(History *history, RoundsQuery *query);
};

static_assert(CODE_CHARS < 8, "a code must fit an entry's key");

// A game's key in the journal is its code's bytes, the first one lowest.
static inline uint64_t code_key(Code code) {
    uint64_t key = 0;
    for (size_t i = CODE_CHARS; i-- > 0;)
        key = key << 8 | (uint8_t)code.text[i];
    return key;
}

static inline Code code_of_key(uint64_t key) {
    Code code = {{0}};
    for (size_t i = 0; i < CODE_CHARS; i++, key >>= 8)
        code.text[i] = (char)(key & 0x7f);
    return code;
}
