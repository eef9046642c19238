#include "common/util/text.h"

#include <utf8proc.h>

static bool is_control(int32_t character) {
    if (character < 0x20) return character != '\t';
    return (character >= 0x7f && character < 0xa0) ||
           (character >= 0x2028 && character <= 0x202e) || // line breaks, embeddings, overrides
           (character >= 0x2066 && character <= 0x2069);   // isolates
}

static bool is_continuation(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

static size_t decode(const char *text, size_t length, int32_t *character) {
    *character = (unsigned char)*text;
    if (*character < 0x80) return 1;
    const utf8proc_ssize_t size =
        utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)length, character);
    if (size > 0) return (size_t)size;
    *character = -1;
    return 1;
}

TextCheck text_check(const char *text, size_t length) {
    TextCheck found = TEXT_OK;
    for (size_t at = 0; at < length;) {
        int32_t character = 0;
        at += decode(text + at, length - at, &character);
        if (character < 0) return TEXT_NOT_UTF8;
        if (is_control(character)) found = TEXT_HAS_CONTROL;
    }
    return found;
}

size_t text_decode(const char *text, int32_t *character) {
    *character = (unsigned char)*text;
    if (*character < 0x80) return *character == '\0' ? 0 : 1;
    return decode(text, strnlen(text, 4), character);
}

size_t text_count_characters(const char *text) {
    size_t count = 0;
    for (int32_t character = 0; *text; count++)
        text += text_decode(text, &character);
    return count;
}

bool text_is_space(int32_t character) {
    if (character < 0x80) return character == ' ' || character == '\t';
    return utf8proc_category(character) == UTF8PROC_CATEGORY_ZS;
}

// Tests for characters that show nothing: blank letters and symbols, and ignorable code points.
static bool is_blank_sign(int32_t character) {
    static const int32_t ranges[][2] = {
        {0x115f, 0x1160},   {0x3164, 0x3164}, {0xffa0, 0xffa0}, // Hangul fillers
        {0x2800, 0x2800},                                       // the blank Braille pattern
        {0x1d159, 0x1d159},                                     // the null notehead
        {0x2060, 0x206f},   {0xfff0, 0xfffc}, {0xe0000, 0xe0fff},
    };
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
        if (character >= ranges[i][0] && character <= ranges[i][1]) return true;
    return false;
}

bool text_is_visible(const char *text) {
    for (int32_t character = 0; *text;) {
        text += text_decode(text, &character);
        const utf8proc_category_t category = utf8proc_category(character);
        if (!text_is_space(character) && !is_blank_sign(character) &&
            category != UTF8PROC_CATEGORY_CF && category != UTF8PROC_CATEGORY_MN &&
            category != UTF8PROC_CATEGORY_ME)
            return true;
    }
    return false;
}

char *text_trim(char *text) {
    int32_t character = 0;
    for (size_t size = 0; (size = text_decode(text, &character)) > 0 && text_is_space(character);)
        text += size;
    for (char *last = text + strlen(text); last > text;) {
        while (--last > text && is_continuation(*last)) {
        }
        if (last[text_decode(last, &character)] != '\0' || !text_is_space(character)) break;
        *last = '\0';
    }
    for (char *tab = text; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    return text;
}

void text_make_safe(char *text) {
    while (*text) {
        int32_t character = 0;
        const size_t size = text_decode(text, &character);
        if (is_control(character)) memset(text, '?', size);
        if (character == '\t') *text = ' ';
        text += size;
    }
}

void text_copy(char *to, size_t size, const char *from) {
    size_t length = strnlen(from, size - 1);
    while (length > 0 && is_continuation(from[length]))
        length--;
    memmove(to, from, length);
    to[length] = '\0';
}

void text_add_wrapped(Buffer *out, const char *text) {
    enum { COLUMNS = 76 };
    while (*text) {
        size_t length = strnlen(text, COLUMNS);
        while (length > 1 && text[length] && text[length] != ' ')
            length--;
        buffer_printf(out, "%.*s\n", (int)length, text);
        text += length + strspn(text + length, " ");
    }
}
