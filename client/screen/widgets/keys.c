// A key with no character of its own arrives as an escape sequence. ncurses knows only those that
// terminfo lists, and hands over any other as Escape followed by letters, which would then run as
// commands. So we parse by the grammar that all of them share (ECMA-48): a sequence is always taken
// whole, and one that we do not know is dropped whole.
//
// Text is read as UTF-8 whatever the locale says, since the locale is often wrong over ssh. A byte
// that is not UTF-8 is dropped.
#include "client/screen/widgets/keys.h"

#include <utf8proc.h>

#define CONTROL(letter) ((letter) - '@')

enum { ESCAPE = 0x1b, DELETE = 0x7f, BELL = 0x07, INCOMPLETE = 0 };
enum { PASTE_BEGINS = 200, PASTE_ENDS = 201 };

// Each parser below returns how many bytes it took, or INCOMPLETE.

static PressKind control_key(int byte) {
    static const PressKind kinds[' '] = {
        [CONTROL('A')] = PRESS_HOME,         [CONTROL('B')] = PRESS_LEFT,
        [CONTROL('D')] = PRESS_DELETE,       [CONTROL('E')] = PRESS_END,
        [CONTROL('F')] = PRESS_RIGHT,        [CONTROL('H')] = PRESS_BACKSPACE,
        [CONTROL('I')] = PRESS_TAB,          [CONTROL('J')] = PRESS_ENTER,
        [CONTROL('K')] = PRESS_ERASE_TO_END, [CONTROL('L')] = PRESS_REDRAW,
        [CONTROL('M')] = PRESS_ENTER,        [CONTROL('U')] = PRESS_ERASE_TO_START,
        [CONTROL('W')] = PRESS_ERASE_WORD,
    };
    return byte == DELETE ? PRESS_BACKSPACE : kinds[byte];
}

static PressKind alt_key(int byte) {
    if (byte == DELETE || byte == '\b') return PRESS_ERASE_WORD;
    return byte == 'b' ? PRESS_WORD_LEFT : byte == 'f' ? PRESS_WORD_RIGHT : PRESS_OTHER;
}

static PressKind cursor_key(int final, bool has_modifier) {
    switch (final) {
    case 'A':
        return PRESS_UP;
    case 'B':
        return PRESS_DOWN;
    case 'C':
        return has_modifier ? PRESS_WORD_RIGHT : PRESS_RIGHT;
    case 'D':
        return has_modifier ? PRESS_WORD_LEFT : PRESS_LEFT;
    case 'H':
        return PRESS_HOME;
    case 'F':
        return PRESS_END;
    default:
        return PRESS_OTHER;
    }
}

static PressKind numbered_key(int number) {
    if (number == 1 || number == 7) return PRESS_HOME;
    if (number == 4 || number == 8) return PRESS_END;
    if (number == 5 || number == 6) return number == 5 ? PRESS_PAGE_UP : PRESS_PAGE_DOWN;
    return number == 3 ? PRESS_DELETE : PRESS_OTHER;
}

// In application mode, the number pad sends its characters raised by 64.
static Press pad_key(int final) {
    if (final == 'M') return (Press){.kind = PRESS_ENTER};
    if (final < 'j' || final > 'y') return (Press){.kind = cursor_key(final, false)};
    return (Press){.kind = PRESS_CHARACTER, .character = final - 64};
}

static Press mouse_press(int button, int column, int row) {
    return (Press){.kind = button == 0 ? PRESS_CLICK : PRESS_OTHER, .y = row - 1, .x = column - 1};
}

// ESC [ or ESC O, then numbers between semicolons, then one final byte.
static size_t parse_sequence(KeyDecoder *decoder, Press *press) {
    const unsigned char *bytes = decoder->bytes;
    int numbers[3] = {0};
    size_t count = 0;
    size_t end = 2;
    // rxvt ends some sequences with $, although the standard allows that only in the middle.
    for (; end < decoder->length && bytes[end] >= ' ' && bytes[end] < '@' && bytes[end] != '$';
         end++) {
        if (bytes[end] == ';') count++;
        if (bytes[end] >= '0' && bytes[end] <= '9' && count < 3 && numbers[count] < 10000)
            numbers[count] = numbers[count] * 10 + bytes[end] - '0';
    }
    if (end == decoder->length) return INCOMPLETE;
    const int final = bytes[end];
    if (final == ESCAPE) return end; // cut short by the next sequence

    if (bytes[1] == 'O') {
        *press = pad_key(final);
    } else if (end == 2 && final == 'M') { // the old mouse report: three raw bytes follow
        if (decoder->length < 6) return INCOMPLETE;
        *press = mouse_press(bytes[3] - ' ', bytes[4] - ' ', bytes[5] - ' ');
        return 6;
    } else if (end == 2 && final == '[') { // the Linux console's function keys have one more
        return decoder->length < 4 ? INCOMPLETE : 4;
    } else if (bytes[2] == '<') {
        if (final == 'M') *press = mouse_press(numbers[0], numbers[1], numbers[2]);
    } else if (final == '~' && (numbers[0] == PASTE_BEGINS || numbers[0] == PASTE_ENDS)) {
        decoder->is_pasting = numbers[0] == PASTE_BEGINS;
    } else {
        press->kind = final == '~' ? numbered_key(numbers[0]) : cursor_key(final, numbers[1] > 1);
    }
    return end + 1;
}

// Skips a terminal's reply to another program's query. If it has no end, it was a key with Alt.
static size_t parse_string(const KeyDecoder *decoder, bool has_paused) {
    const unsigned char *bytes = decoder->bytes;
    for (size_t i = 2; i < decoder->length; i++)
        if (bytes[i] == BELL || (bytes[i] == '\\' && bytes[i - 1] == ESCAPE)) return i + 1;
    return has_paused ? 2 : INCOMPLETE;
}

static size_t parse_escape(KeyDecoder *decoder, bool has_paused, Press *press) {
    if (decoder->length == 1) {
        press->kind = PRESS_ESCAPE;
        return has_paused && !decoder->is_pasting ? 1 : INCOMPLETE;
    }
    const int second = decoder->bytes[1];
    if (second == ESCAPE) return 1; // Alt, before a key that is a sequence itself
    if (second == '[' || second == 'O') return parse_sequence(decoder, press);
    if (!decoder->is_pasting && (second == ']' || second == 'P'))
        return parse_string(decoder, has_paused);
    press->kind = alt_key(second);
    return 2;
}

static size_t parse_character(const KeyDecoder *decoder, bool has_paused, Press *press) {
    const int first = decoder->bytes[0];
    if (first < ' ' || first == DELETE) {
        press->kind = control_key(first);
        return 1;
    }
    int32_t character = 0;
    const utf8proc_ssize_t size =
        utf8proc_iterate(decoder->bytes, (utf8proc_ssize_t)decoder->length, &character);
    if (size < 0 && decoder->length < 4 && !has_paused) return INCOMPLETE;
    if (size < 0) return 1;
    const bool is_control = character > DELETE && character < 0xa0;
    if (!is_control) *press = (Press){.kind = PRESS_CHARACTER, .character = character};
    return (size_t)size;
}

// In a paste only text counts, and line ends and tabs become spaces.
static Press as_pasted(Press press) {
    if (press.kind == PRESS_ENTER || press.kind == PRESS_TAB) press.character = ' ';
    return (Press){.kind = press.character ? PRESS_PASTED : PRESS_OTHER,
                   .character = press.character};
}

bool keys_take(KeyDecoder *decoder, bool has_paused, Press *press) {
    if (decoder->length == 0) return false;
    *press = (Press){.kind = PRESS_OTHER};
    size_t taken = decoder->bytes[0] == ESCAPE ? parse_escape(decoder, has_paused, press)
                                               : parse_character(decoder, has_paused, press);
    if (taken == INCOMPLETE && decoder->length < sizeof decoder->bytes) return false;
    if (taken == INCOMPLETE) taken = decoder->length; // no key is this long
    if (decoder->is_pasting) *press = as_pasted(*press);
    decoder->length -= taken;
    memmove(decoder->bytes, decoder->bytes + taken, decoder->length);
    return true;
}

Press press_as_command(Press press) {
    static const PressKind arrows[] = {PRESS_LEFT, PRESS_DOWN, PRESS_UP, PRESS_RIGHT, PRESS_ENTER};
    static const char letters[] = "hjkl ";
    if (press.kind == PRESS_PASTED) return (Press){.kind = PRESS_PASTED};
    if (press.kind != PRESS_CHARACTER || press.character >= DELETE) return press;
    if (press.character >= 'A' && press.character <= 'Z') press.character += 'a' - 'A';
    const char *found = strchr(letters, press.character);
    return found ? (Press){.kind = arrows[found - letters]} : press;
}
