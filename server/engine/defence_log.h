// Every defence that defence.c has found, with just enough of each to write it out as a proof.
#pragma once

#include "common/util/buffer.h"
#include "server/engine/key_map.h"

typedef struct {
    int8_t move;
    int8_t reply; // NO_CELL if pairs are enough
} Exchange;

typedef struct {
    int count;
    Exchange each[MAX_CELLS];
} Exchanges;

typedef struct {
    Bits zone;
    uint32_t first_exchange;
    uint32_t exchange_count; // 0 if it needed no search
    int64_t lemma;           // its number in the proof, once it is written
} LoggedDefence;

typedef struct {
    KeyMap defences;
    Buffer exchanges;
} DefenceLog;

// `exchanges` may be NULL. If memory runs out, the defence is simply not found later.
void defence_log_add(DefenceLog *log, Key key, Bits zone, const Exchanges *exchanges);

// The result lasts until the next defence is added.
LoggedDefence *defence_log_find(const DefenceLog *log, Key key);
Exchange defence_log_exchange(const DefenceLog *log, const LoggedDefence *defence, size_t index);

void defence_log_free(DefenceLog *log);
