// Writing and reading `key=value` fields. Each writer puts a space before its field.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/rules/search.h"
#include "common/rules/series.h"
#include "common/rules/settings.h"
#include "common/util/buffer.h"

// These three are most of the work of a reply. Inlined, a literal key is copied without a call.
ALWAYS_INLINE void field_key(Buffer *out, const char *key) {
    const size_t length = strlen(key);
    char *room = buffer_extend(out, length + 2);
    if (!room) return;
    room[0] = ' ';
    memcpy(room + 1, key, length); // NOLINT(bugprone-not-null-terminated-result)
    room[length + 1] = '=';
}

// For a value that is known to need no quotes.
ALWAYS_INLINE void field_word(Buffer *out, const char *key, const char *word) {
    field_key(out, key);
    buffer_add_text(out, word);
}

ALWAYS_INLINE void field_number(Buffer *out, const char *key, uint64_t number) {
    field_key(out, key);
    if (number < 10)
        buffer_add_char(out, (char)('0' + number));
    else
        buffer_add_number(out, number);
}

void field_text(Buffer *out, const char *key, const char *text);

// Cells as "r,c r,c".
void field_cells(Buffer *out, const char *key, const uint8_t *cells, int count, int n);
void field_cell(Buffer *out, const char *key, int cell, int n);
// `status board turn`, and `line` and `dead` where they apply.
void field_standing(Buffer *out, const Board *board, Standing standing);
// `text x_count o_count reachable`, and `why` not.
void field_judgement(Buffer *out, Status status, const PositionStatus *judged);
// Both, with `n` and `k`: all that STATE says of a board string.
void field_board_status(Buffer *out, const Board *board, const PositionStatus *judged);
// `value`, and with a win `plies`.
void field_outcome(Buffer *out, Outcome outcome);
void field_clock(Buffer *out, TimeControl clock);
// `n` and `k`, and for any but the standard game `rules`.
void field_rules(Buffer *out, Rules rules);
// The same without `n`, for a command that gives the size or a board string in its place.
void field_rules_options(Buffer *out, Rules rules);

typedef struct {
    const char *key;
    char *value; // NULL for a word with no "=", or whose quote is never closed
} Field;

// Cuts the next field out of the text, in place. False at the end of the text.
bool field_next(char **cursor, Field *field);

// The bare value of field_cells, and its reverse, which fails on a cell that is off the board.
void field_write_cells(Buffer *out, const uint8_t *cells, int count, int n);
bool field_read_cells(const char *value, int n, Moves *cells);
