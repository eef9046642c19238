// Writing and reading `key=value` fields. Each writer puts a space before its field.
#pragma once

#include "common/rules/review.h"
#include "common/rules/words.h"
#include "common/util/scan.h"

// These are most of the work of a reply. Inlined, a literal key is copied without a call. The first
// writes a key, and returns room for a value of that size, or NULL.
ALWAYS_INLINE char *field_room(Buffer *out, const char *key, size_t size) {
    const size_t length = strlen(key);
    char *room = buffer_extend(out, length + 2 + size);
    if (!room) return NULL;
    room[0] = ' ';
    memcpy(room + 1, key, length); // NOLINT(bugprone-not-null-terminated-result)
    room[length + 1] = '=';
    return room + length + 2;
}

ALWAYS_INLINE void field_key(Buffer *out, const char *key) {
    field_room(out, key, 0);
}

// For a value that is known to need no quotes.
ALWAYS_INLINE void field_word(Buffer *out, const char *key, const char *word) {
    const size_t length = strlen(word);
    char *room = field_room(out, key, length);
    if (room) memcpy(room, word, length); // NOLINT(bugprone-not-null-terminated-result)
}

ALWAYS_INLINE void field_number(Buffer *out, const char *key, uint64_t number) {
    char *room = field_room(out, key, number < 10);
    if (number >= 10)
        buffer_add_number(out, number);
    else if (room)
        *room = (char)('0' + number);
}

ALWAYS_INLINE void field_mark(Buffer *out, const char *key, Mark mark) {
    char *room = mark == MARK_NONE ? NULL : field_room(out, key, 1);
    if (mark == MARK_NONE) field_word(out, key, "none");
    if (room) *room = mark == MARK_X ? 'X' : 'O';
}

ALWAYS_INLINE void field_cell(Buffer *out, const char *key, int cell, int n) {
    char *room = cell == NO_CELL ? NULL : field_room(out, key, strlen("0,0"));
    if (cell == NO_CELL) field_word(out, key, "none");
    if (room) memcpy(room, cell_text(cell, rules_for_size(n)).text, strlen("0,0"));
}

void field_text(Buffer *out, const char *key, const char *text);

// Writes cells as "r,c r,c".
void field_cells(Buffer *out, const char *key, const uint8_t *cells, int count, int n);
// Writes `status`, `board` and `turn`, and `line`, `dead`, `boards` and `legal` where they apply.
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
