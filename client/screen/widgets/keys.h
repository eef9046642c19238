// Turns the bytes that a terminal sends into key presses.
#pragma once

#include "common/rules/limits.h"
#include "common/util/util.h"

typedef enum {
    PRESS_OTHER,
    PRESS_CHARACTER,
    PRESS_PASTED, // a character of pasted text, which is never a command
    PRESS_UP,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_WORD_LEFT,
    PRESS_WORD_RIGHT,
    PRESS_HOME,
    PRESS_END,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_ENTER,
    PRESS_ESCAPE,
    PRESS_TAB,
    PRESS_BACKSPACE,
    PRESS_DELETE,
    PRESS_ERASE_WORD,
    PRESS_ERASE_TO_START,
    PRESS_ERASE_TO_END,
    PRESS_REDRAW,
    PRESS_CLICK,
} PressKind;

typedef struct {
    PressKind kind;
    int32_t character; // printable
    int y;             // of a click
    int x;
} Press;

// Bytes that are not yet decoded. The reader appends to them.
typedef struct {
    unsigned char bytes[256];
    size_t length;
    bool is_pasting;
} KeyDecoder;

// Takes the first press, or returns false if its bytes have not all come. `has_paused` says that
// the terminal has sent nothing for a moment, which is how the Escape key is told from the start of
// a sequence.
bool keys_take(KeyDecoder *decoder, bool has_paused, Press *press);

// Where no text is being typed, h, j, k and l are arrows, Space is Enter, and case does not count.
Press press_as_command(Press press);

static inline bool press_is_text(Press press) {
    return press.kind == PRESS_CHARACTER || press.kind == PRESS_PASTED;
}

// Returns -1 for the key `back`, +1 for the key `forward`, and 0 for any other.
static inline int press_step(Press press, PressKind back, PressKind forward) {
    if (press.kind == back) return -1;
    return press.kind == forward ? 1 : 0;
}

// text_field.c: one line of text being typed, with the editing keys of a shell.
typedef struct {
    char text[MAX_CHAT_BYTES + 1];
    size_t cursor; // in bytes
} TextField;

void text_field_set(TextField *field, const char *text);

// False if the press was a character for which there is no room.
bool text_field_press(TextField *field, Press press, size_t max_characters);
