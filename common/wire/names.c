#include "common/wire/names.h"

#include "common/rules/limits.h"
#include "common/util/text.h"

bool name_is_valid(const char *text, Problem *problem) {
    const TextCheck check = text_check(text, strlen(text));
    if (check == TEXT_NOT_UTF8) return FAIL(problem, "A name must be UTF-8 text.");
    if (check == TEXT_HAS_CONTROL)
        return FAIL(problem, "A name cannot hold control characters or direction overrides.");
    const size_t count = text_count_characters(text);
    if (count == 0 || count > MAX_NAME_CHARS)
        return FAIL(problem, "A name has 1 to %d characters, and this one has %zu.", MAX_NAME_CHARS,
                    count);
    return text_is_visible(text) || FAIL(problem, "A name needs a character that can be seen.");
}

bool name_shorten(char *text) {
    char *end = text;
    int32_t character = 0;
    for (int count = 0; count < MAX_NAME_CHARS; count++)
        end += text_decode(end, &character);
    if (!*end) return false;
    while (end > text && end[-1] == ' ')
        end--;
    *end = '\0';
    return true;
}
