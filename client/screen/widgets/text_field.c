#include "client/screen/widgets/keys.h"

#include <utf8proc.h>

#include "common/util/text.h"

void text_field_set(TextField *field, const char *text) {
    text_copy(field->text, sizeof field->text, text);
    field->cursor = strlen(field->text);
}

static bool insert(TextField *field, Press press, size_t max_characters) {
    char encoded[5] = "";
    char *at = field->text + field->cursor;
    const size_t size = (size_t)utf8proc_encode_char(press.character, (utf8proc_uint8_t *)encoded);
    // Drop leading and repeated spaces in a paste, because they would fill up a short field.
    const bool is_spare_space = press.kind == PRESS_PASTED && press.character == ' ' &&
                                (field->cursor == 0 || at[-1] == ' ');
    if (is_spare_space || text_check(encoded, size) != TEXT_OK) return true;
    if (text_count_characters(field->text) >= max_characters) return press.character == ' ';
    memmove(at + size, at, strlen(at) + 1);
    memcpy(at, encoded, size);
    field->cursor += size;
    return true;
}

static size_t character_before(const TextField *field) {
    size_t at = field->cursor;
    if (at > 0) at--;
    while (at > 0 && (field->text[at] & 0xc0) == 0x80) // 10xxxxxx continues a UTF-8 character
        at--;
    return at;
}

static size_t character_after(const TextField *field) {
    int32_t character = 0;
    return field->cursor + text_decode(field->text + field->cursor, &character);
}

static size_t word_before(const TextField *field) {
    size_t at = field->cursor;
    while (at > 0 && field->text[at - 1] == ' ')
        at--;
    while (at > 0 && field->text[at - 1] != ' ')
        at--;
    return at;
}

static size_t word_after(const TextField *field) {
    const size_t at = field->cursor + strspn(field->text + field->cursor, " ");
    return at + strcspn(field->text + at, " ");
}

static void erase_between(TextField *field, size_t from, size_t to) {
    memmove(field->text + from, field->text + to, strlen(field->text + to) + 1);
    field->cursor = from;
}

bool text_field_press(TextField *field, Press press, size_t max_characters) {
    const PressKind kind = press.kind;
    if (press_is_text(press)) return insert(field, press, max_characters);
    if (kind == PRESS_LEFT) field->cursor = character_before(field);
    if (kind == PRESS_RIGHT) field->cursor = character_after(field);
    if (kind == PRESS_WORD_LEFT) field->cursor = word_before(field);
    if (kind == PRESS_WORD_RIGHT) field->cursor = word_after(field);
    if (kind == PRESS_HOME) field->cursor = 0;
    if (kind == PRESS_END) field->cursor = strlen(field->text);
    if (kind == PRESS_BACKSPACE) erase_between(field, character_before(field), field->cursor);
    if (kind == PRESS_DELETE) erase_between(field, field->cursor, character_after(field));
    if (kind == PRESS_ERASE_WORD) erase_between(field, word_before(field), field->cursor);
    if (kind == PRESS_ERASE_TO_START) erase_between(field, 0, field->cursor);
    if (kind == PRESS_ERASE_TO_END) field->text[field->cursor] = '\0';
    return true;
}
