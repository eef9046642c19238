#include "common/wire/keys.h"

#include <ctype.h>

#include "common/util/text.h"

// The alphabet leaves out 0 1 2 5 8 I L O U, which look or sound like other characters.
static const char alphabet[] = "ABCDEFGHJKMNPQRSTVWXYZ34679";

void random_characters(RandomSource random, char *text, size_t count) {
    const size_t base = sizeof alphabet - 1;
    uint64_t number = 0;
    random.fill(random.context, &number, sizeof number);
    for (size_t i = 0; i < count; i++, number /= base)
        text[i] = alphabet[number % base];
}

Key key_new(RandomSource random) {
    Key key = {{0}};
    random_characters(random, key.text, NEW_KEY_CHARS / 2);
    random_characters(random, key.text + NEW_KEY_CHARS / 2, NEW_KEY_CHARS / 2);
    return key;
}

// A word processor turns a typed hyphen into one of the longer dashes.
static bool is_dash(int32_t character) {
    return character == '-' || (character >= 0x2010 && character <= 0x2015);
}

bool key_read(const char *text, Key *key) {
    *key = (Key){{0}};
    size_t length = 0;
    int32_t character = 0;
    for (size_t size = 0; (size = text_decode(text, &character)) > 0; text += size) {
        if (is_dash(character) || text_is_space(character)) continue;
        if (length == MAX_KEY_CHARS || character < 0 || character > 'z' || !isalnum(character))
            return false;
        key->text[length++] = (char)tolower(character);
    }
    return length >= MIN_KEY_CHARS;
}
