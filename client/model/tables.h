// A listing for people to read: a player's series, a player's ratings, a ranking or standings.
#pragma once

#include "client/model/game_state.h"

typedef enum { TABLE_SERIES, TABLE_PROFILE, TABLE_RANKING, TABLE_STANDINGS } TableKind;

enum { MAX_TABLE_ROWS = 1000 };

typedef struct {
    char text[2 * MAX_NAME_BYTES + 96];
    int64_t away_until_ms; // when an entrant who is away will count as absent; 0 for any other

    // The rest is for a series.
    char detail[96];
    char code[MAX_CODE_BYTES + 1];
    Settings again; // a challenge to its opponent on the same terms, if it has an invitee
    bool is_challenge;
    bool is_live;
    bool has_rounds;
    int64_t updated;
} Row;

// A zeroed TextTable is empty.
typedef struct {
    TableKind kind;
    bool is_complete;
    size_t arriving; // rows so far, which replace those shown
    Buffer rows;
    // For standings.
    char heading[512];
    int64_t ends_ms; // of a running arena; 0 for any other
    bool is_final;
} TextTable;

static inline size_t table_count(const TextTable *table) {
    return table->rows.length / sizeof(Row);
}

static inline const Row *table_row(const TextTable *table, size_t index) {
    return (const Row *)(const void *)table->rows.data + index;
}

#define STANDINGS_COLUMNS "rank  points  won drawn lost  tiebreak  name"

// A table is asked for whenever it changes, so its old rows stay until the new have come.
void table_start(TextTable *table, TableKind kind);
void table_complete(TextTable *table);
void table_read_heading(TextTable *table, const Message *reply, int64_t now_ms); // of STANDINGS
void table_write_heading(const TextTable *table, int64_t now_ms, Buffer *out);
void table_write(const TextTable *table, int64_t now_ms,
                 Buffer *out); // as plain text
// Takes a SERIES, RATING, RANK or STANDING row, or the reply to PLAYER.
void table_read_row(TextTable *table, const Message *message, const char *own_id, int64_t now_ms);

// The series that last changed, of those with a finished round; or NULL.
const Row *table_latest_series(const TextTable *table);
