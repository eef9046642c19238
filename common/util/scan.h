// Reading numbers, words and moves as people type them. A scanner that takes a cursor skips leading
// blanks, and moves the cursor only when it succeeds.
#pragma once

#include "common/util/util.h"

static inline bool scan_is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

static inline int scan_upper(char byte) {
    return byte >= 'a' && byte <= 'z' ? byte - 'a' + 'A' : byte;
}

// How many blanks the text starts with.
size_t scan_blanks(const char *text);
bool scan_is_at_end(const char *text);

// Matches in any letter case.
bool scan_literal(const char **cursor, const char *literal);

// Any run of digits is an integer: one too large for an int is read as the nearest that fits.
bool scan_integer(const char **cursor, int *value);
bool scan_whole_integer(const char *text, int least, int most, int *value);

// Cuts the next word out of the text, in place. The word is empty at the end of the text.
char *scan_word(char **cursor);

// Reads "r,c", "r, c", "r c" or "(r,c)". The cell may lie off any board.
bool scan_move(const char *text, int *row, int *column);

// Cuts a code out of what was pasted, in place: a link, a command or a sentence.
char *scan_pasted_code(char *text);
