#include "common/util/scan.h"

#include <ctype.h>

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

size_t scan_blanks(const char *text) {
    size_t count = 0;
    while (scan_is_blank(text[count]))
        count++;
    return count;
}

bool scan_is_at_end(const char *text) {
    return text[scan_blanks(text)] == '\0';
}

bool scan_literal(const char **cursor, const char *literal) {
    const char *text = *cursor + scan_blanks(*cursor);
    for (; *literal; literal++, text++)
        if (scan_upper(*text) != scan_upper(*literal)) return false;
    *cursor = text;
    return true;
}

bool scan_integer(const char **cursor, int *value) {
    const char *text = *cursor + scan_blanks(*cursor);
    const bool is_negative = *text == '-';
    if (is_negative || *text == '+') text++;
    if (!is_digit(*text)) return false;
    int64_t magnitude = 0;
    for (; is_digit(*text); text++)
        magnitude = smaller(magnitude * 10 + (*text - '0'), INT_MAX);
    *value = (int)(is_negative ? -magnitude : magnitude);
    *cursor = text;
    return true;
}

bool scan_whole_integer(const char *text, int least, int most, int *value) {
    int read = 0;
    if (!scan_integer(&text, &read) || !scan_is_at_end(text) || read < least || read > most)
        return false;
    *value = read;
    return true;
}

char *scan_word(char **cursor) {
    char *word = *cursor + scan_blanks(*cursor);
    char *end = word;
    while (*end && !scan_is_blank(*end))
        end++;
    *cursor = end + scan_blanks(end);
    *end = '\0';
    return word;
}

bool scan_move(const char *text, int *row, int *column) {
    const bool has_brackets = scan_literal(&text, "(");
    if (!scan_integer(&text, row)) return false;
    if (!scan_literal(&text, ",") && !scan_is_blank(*text)) return false;
    if (!scan_integer(&text, column)) return false;
    if (has_brackets && !scan_literal(&text, ")")) return false;
    return scan_is_at_end(text);
}

// Returns the last word that consists of six capitals and digits, or NULL.
static char *find_code(char *text) {
    enum { LENGTH = 6 };
    char *code = NULL;
    for (char *word = text, *end = text; *word; word = end + (*end != '\0')) {
        for (end = word; isalnum((unsigned char)*end);)
            end++;
        if (end - word == LENGTH && strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") == LENGTH)
            code = word;
    }
    return code;
}

char *scan_pasted_code(char *text) {
    char *hash = strrchr(text, '#');
    char *code = hash ? hash + 1 + scan_blanks(hash + 1) : find_code(text);
    if (!code) code = text + strspn(text, " \t(<\"'");
    if (hash || code == find_code(text)) code[strcspn(code, " .,;:!?)>\"'")] = '\0';
    if (hash && strrchr(code, '/')) code = strrchr(code, '/') + 1; // it may follow a route
    for (size_t end = strlen(code); end > 0 && strchr(" \t\r\n.,;:!?)>\"'", code[end - 1]);)
        code[--end] = '\0';
    return code;
}
