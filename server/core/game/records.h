// What is stored of games, and the journal that carries it to a store.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/rules/series.h"
#include "common/rules/settings.h"
#include "common/rules/words.h"
#include "server/core/name.h"

enum { TOKEN_BYTES = 16 };

typedef struct {
    char text[CODE_CHARS + 1];
} Code;

typedef struct {
    uint8_t bytes[TOKEN_BYTES];
} TokenHash;

typedef struct {
    Name *name; // NULL while the seat is free
    int64_t clock_ms;
    TokenHash token; // unused where the second player is the computer, or the first again
} Seat;

// All of a game that outlives the server. Player 0 opened it.
typedef struct {
    Code code;
    bool is_closed;
    uint64_t serial;        // older games have lower ones
    uint64_t last_round_id; // 0 until a round has finished
    Settings settings;
    Series series;
    Seat seats[SEATS];
    Offer offer;
    int offer_by;
} GameRecord;

// A finished round. A game's rounds form a chain, from the latest back to the first.
typedef struct {
    uint64_t id;
    uint64_t previous_id;
    Code code;
    int n;
    int k;
    uint32_t round;
    Status result;
    Reason reason;
    Name *x_name;
    Name *o_name;
    Moves moves;
} RoundRecord;

void game_record_retain_names(const GameRecord *record);
void game_record_release_names(const GameRecord *record);
void round_record_retain_names(const RoundRecord *record);
void round_record_release_names(const RoundRecord *record);

// One turn's changes, to be stored whole or not at all. A game's latest entry supersedes its
// others.
typedef struct {
    uint64_t sequence;  // grows with every journal that has entries
    uint64_t keep_from; // every entry of a journal with a lower sequence is now superseded
    const GameRecord *const *games;
    size_t game_count;
    const RoundRecord *rounds;
    size_t round_count;
} Journal;

typedef enum { RESTORED, RESTORE_ILLEGAL, RESTORE_NO_MEMORY } RestoreResult;
