// People's text: UTF-8 that is safe to show in someone else's terminal, page or log.
#pragma once

#include "common/util/buffer.h"

typedef enum {
    TEXT_OK,
    TEXT_NOT_UTF8,
    TEXT_HAS_CONTROL, // a control character other than tab, or a bidirectional override
} TextCheck;

TextCheck text_check(const char *text, size_t length);

// Decodes the character at the start of a string, and returns its size: 0 at the end of the string.
// A byte that is not UTF-8 is one character of value -1.
size_t text_decode(const char *text, int32_t *character);
size_t text_count_characters(const char *text);
bool text_is_space(int32_t character);

// Returns whether the text has a character that can be seen on its own.
bool text_is_visible(const char *text);

// In place: drops white space of any script from both ends, and turns tabs into spaces.
char *text_trim(char *text);

// In place: replaces whatever text_check would refuse with question marks.
void text_make_safe(char *text);

// Copies as many whole characters as fit.
void text_copy(char *to, size_t size, const char *from);

// Adds ASCII text as lines that fit a terminal of 80 columns, each with its newline.
void text_add_wrapped(Buffer *out, const char *text);
