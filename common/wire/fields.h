// Writing and reading `key=value` fields. Each writer puts a space before its field.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/rules/review.h"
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

// Writes cells as "r,c r,c".
void field_cells(Buffer *out, const char *key, const uint8_t *cells, int count, int n);
void field_cell(Buffer *out, const char *key, int cell, int n);
// Writes `status`, `board` and `turn`, and also `line`, `dead`, `boards` and `legal` where they
// apply.
void field_play_state(Buffer *out, const Board *board, PlayState play_state);
// Writes `text`, `x_count`, `o_count` and `reachable`, and `why` if it is not reachable.
void field_position_status(Buffer *out, Status status, const PositionStatus *judged);
// Writes all that STATE says of a board string: the two groups above, and `n` and `k`.
void field_board_status(Buffer *out, const Board *board, const PositionStatus *judged);
// Writes `value` and `chance`, and for a win also `plies`. An answer adds `best` and `pv`.
void field_outcome(Buffer *out, Outcome outcome);
void field_answer(Buffer *out, const Answer *answer, int n);

// The fields of a JUDGED row, and those of the reply to REVIEW.
void field_judgement(Buffer *out, const Review *review, int ply);
void field_accuracy(Buffer *out, const Review *review);
void field_clock(Buffer *out, TimeControl clock);
// Writes `n` and `k`, and also `rules` unless it is the standard game.
void field_rules(Buffer *out, Rules rules);
// How a command names the game: NEW takes the first, and SOLVE the second after a board string.
void field_rules_words(Buffer *out, Rules rules);
void field_rules_options(Buffer *out, Rules rules, int last_cell);

typedef struct {
    const char *key;
    char *value; // NULL for a word with no "=", or whose quote is never closed
} Field;

// Cuts the next field out of the text, in place. Returns false at the end of the text.
bool field_next(char **cursor, Field *field);

// These write and read "r,c r,c" with no key or quotes. Reading fails on a cell off the board.
void field_write_cells(Buffer *out, const uint8_t *cells, int count, int n);
bool field_read_cells(const char *value, int n, Moves *cells);
