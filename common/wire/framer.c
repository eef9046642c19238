#include "common/wire/framer.h"

enum {
    BACKSPACE = 0x08,
    DELETE = 0x7f,
    TELNET_END_OPTION = 240,
    TELNET_BEGIN_OPTION = 250,
    TELNET_WILL = 251,
    TELNET_DONT = 254,
    TELNET_ESCAPE = 255,
    INCOMPLETE = 0,
    NOT_TELNET = 1,
};

// Returns the size of the telnet command (RFC 854) at an escape byte, or INCOMPLETE or NOT_TELNET.
static size_t telnet_command_size(const unsigned char *bytes, size_t size) {
    if (size < 2) return INCOMPLETE;
    if (bytes[1] < TELNET_END_OPTION || bytes[1] == TELNET_ESCAPE) return NOT_TELNET;
    if (bytes[1] >= TELNET_WILL && bytes[1] <= TELNET_DONT) return size < 3 ? INCOMPLETE : 3;
    if (bytes[1] != TELNET_BEGIN_OPTION) return 2;
    for (size_t at = 2; at < size; at++) {
        if (bytes[at - 1] == TELNET_ESCAPE && bytes[at] == TELNET_END_OPTION) return at + 1;
        if (bytes[at] == '\n') return NOT_TELNET; // or two stray bytes would swallow later commands
    }
    return INCOMPLETE;
}

// In UTF-8, every byte of a character after the first has the form 10xxxxxx.
static void erase_last_character(Line *line) {
    while (line->length > 0 && ((unsigned char)line->text[--line->length] & 0xc0) == 0x80) {
    }
}

static void drop_byte_order_mark(Line *line) {
    if (line->length < 3 || memcmp(line->text, "\xef\xbb\xbf", 3) != 0) return;
    line->length -= 3;
    memmove(line->text, line->text + 3, line->length);
}

static bool is_line_end(unsigned char byte) {
    return byte == '\n' || byte == '\r';
}

// Copies a line's text, and returns the offset of its end: `size` if there is none.
static size_t collect(const unsigned char *bytes, size_t size, Line *line) {
    size_t at = 0;
    while (at < size && bytes[at] >= ' ' && bytes[at] < DELETE)
        at++;
    memcpy(line->text, bytes, at);
    line->length = at;
    line->is_plain = (at == size || is_line_end(bytes[at])) &&
                     (at == 0 || (bytes[0] != ' ' && bytes[at - 1] != ' '));
    while (at < size && !is_line_end(bytes[at])) {
        const size_t step =
            bytes[at] == TELNET_ESCAPE ? telnet_command_size(bytes + at, size - at) : NOT_TELNET;
        if (step == INCOMPLETE) return size;
        if (bytes[at] == BACKSPACE || bytes[at] == DELETE)
            erase_last_character(line);
        else if (step == NOT_TELNET)
            line->text[line->length++] = (char)bytes[at];
        at += step;
    }
    return at;
}

size_t framer_next(Framer *framer, const char *text, size_t size, bool is_last, Line *line) {
    const unsigned char *bytes = (const unsigned char *)text;
    line->kind = LINE_UNFINISHED;
    line->length = 0;
    line->is_plain = true;

    size_t start = 0;
    if (size > 0 && framer->is_after_cr) {
        framer->is_after_cr = false;
        if (bytes[0] == '\n' || bytes[0] == '\0') start = 1;
    }
    size_t end = start;
    if (!framer->is_skipping) {
        if (start == size) return start;
        const size_t window =
            size - start > MAX_COMMAND_BYTES ? MAX_COMMAND_BYTES + 1 : size - start;
        end += collect(bytes + start, window, line);
        framer->is_skipping = end - start > MAX_COMMAND_BYTES;
    }
    while (end < size && !is_line_end(bytes[end]))
        end++;
    if (end == size && !is_last) return framer->is_skipping ? size : start;

    if (framer->is_skipping) line->length = 0;
    drop_byte_order_mark(line);
    line->text[line->length] = '\0';
    line->kind = framer->is_skipping ? LINE_TOO_LONG : LINE_READY;
    line->ending = end == size ? ENDED_BY_EOF : bytes[end] == '\n' ? ENDED_BY_LF : ENDED_BY_CR;
    *framer = (Framer){.is_after_cr = line->ending == ENDED_BY_CR};
    return end == size ? size : end + 1;
}
