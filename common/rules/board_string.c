#include "common/rules/board_string.h"

// The marks of a string, and how separators divide them.
typedef struct {
    uint8_t *cells; // with room for MAX_CELLS
    int count;
    int groups;
    int group_size; // of the first group
} Reading;

static bool is_quote(int32_t character) {
    return character == '"' || character == '\'' || character == '`' ||
           (character >= 0x2018 && character <= 0x201e); // the curly ones of word processors
}

static bool is_separator(int32_t character) {
    return character == ',' || character == ';' || character == '/' || character == '|' ||
           text_is_space(character);
}

enum { BLANK = 4 }; // MARK_NONE is 0, which in this table means "not a mark"
static const uint8_t marks[256] = {
    ['X'] = MARK_X, ['x'] = MARK_X, ['O'] = MARK_O, ['o'] = MARK_O, ['B'] = BLANK,
    ['b'] = BLANK,  ['.'] = BLANK,  ['-'] = BLANK,  ['_'] = BLANK};

// Takes a run of marks, and returns what follows it.
static const char *take_marks(const char *text, Reading *reading) {
    uint8_t *cells = reading->cells;
    int count = reading->count;
    for (uint8_t mark = 0; (mark = marks[(unsigned char)*text]); text++, count++)
        if (count < MAX_CELLS) cells[count] = mark % BLANK;
    reading->count = count;
    return text;
}

static const char *skip_spaces(const char *text) {
    int32_t character = 0;
    for (size_t size = 0; (size = text_decode(text, &character)) > 0 && text_is_space(character);)
        text += size;
    return text;
}

// Returns what follows the opening quote, or NULL if the text is not quoted.
ALWAYS_INLINE const char *after_opening_quote(const char *text) {
    if (marks[(unsigned char)*text]) return NULL;
    int32_t character = 0;
    text = skip_spaces(text);
    text += text_decode(text, &character);
    return is_quote(character) ? text : NULL;
}

static bool refuse_character(const char *at, size_t size, int32_t character, int mark,
                             Problem *problem) {
    if (character == '0') return FAIL(problem, "Mark %d is a zero. Use the letter O.", mark);
    if (character < 0)
        return FAIL(problem, "Mark %d is not UTF-8 text. Use X, O, or B for a blank.", mark);
    if (is_quote(character)) return FAIL(problem, "Quotes may only stand around the whole board.");
    if (character > ' ' && character < 0x7f)
        return FAIL(problem, "Mark %d is '%c'. Use X, O, or B for a blank.", mark, character);
    return FAIL(problem, "Mark %d is '%.*s' (U+%04X). Use X, O, or B for a blank.", mark, (int)size,
                at, (unsigned)character);
}

static bool end_group(Reading *reading, Problem *problem) {
    const int size = reading->count - reading->groups * reading->group_size;
    if (size == 0) return true;
    if (reading->groups++ == 0) reading->group_size = size;
    if (size == reading->group_size) return true;
    return FAIL(problem,
                "The groups are of unequal length: group 1 has %d marks and group %d has %d. "
                "Separate all rows, or all marks.",
                reading->group_size, reading->groups, size);
}

static bool read_marks(const char *text, Reading *reading, Problem *problem) {
    bool is_in_quotes = after_opening_quote(text) != NULL;
    if (is_in_quotes) text = after_opening_quote(text);
    for (size_t size = 0; *(text = take_marks(text, reading)); text += size) {
        int32_t character = 0;
        size = text_decode(text, &character);
        if (is_separator(character)) {
            if (!end_group(reading, problem)) return false;
        } else if (is_in_quotes && is_quote(character) && !*skip_spaces(text + size)) {
            is_in_quotes = false;
        } else {
            return refuse_character(text, size, character, reading->count + 1, problem);
        }
    }
    if (is_in_quotes) return FAIL(problem, "The opening quote is never closed.");
    return end_group(reading, problem);
}

static bool find_size(const Reading *reading, int *n, Problem *problem) {
    *n = MIN_SIZE;
    while (*n < MAX_SIZE && *n * *n < reading->count)
        ++*n;
    if (*n * *n != reading->count)
        return FAIL(problem, "A board has 9, 16, 25, 36, 49, 64 or 81 marks, and this one has %d.",
                    reading->count);
    if (reading->groups > 1 && reading->group_size != 1 && reading->group_size != *n)
        return FAIL(problem, "The groups have %d marks each, but a row of this board has %d.",
                    reading->group_size, *n);
    return true;
}

// If the text is a quoted board with a space for each blank, returns the start of its cells.
ALWAYS_INLINE const char *find_spaced_board(const char *text, int *n) {
    int32_t quote = 0;
    if (!(text = after_opening_quote(text))) return NULL;
    const size_t length = strspn(text, "XxOo ");
    const size_t size = text_decode(text + length, &quote);
    if (!is_quote(quote) || *skip_spaces(text + length + size)) return NULL;
    if (!memchr(text, ' ', length) || length > MAX_CELLS) return NULL;
    Problem unused;
    return find_size(&(Reading){.count = (int)length}, n, &unused) ? text : NULL;
}

// Returns whether the spaces look like separators: all of one width, and only between marks.
static bool is_evenly_spaced(const char *text, int length) {
    const size_t width = strspn(text + strcspn(text, " "), " ");
    if (text[0] == ' ' || text[length - 1] == ' ') return false;
    for (const char *at = text; (at += strspn(at, "XxOo")) < text + length; at += width)
        if (strspn(at, " ") != width) return false;
    return true;
}

// Reads a board, taking any spaces as separators.
static bool read_separated(const char *text, Reading *reading, int *n, Problem *problem) {
    return read_marks(text, reading, problem) && find_size(reading, n, problem);
}

bool board_string_is_ambiguous(const char *text, Problem *note) {
    uint8_t cells[MAX_CELLS];
    int spaced_n = 0;
    int n = 0;
    const char *spaced = find_spaced_board(text, &spaced_n);
    if (!spaced || !read_separated(text, &(Reading){.cells = cells}, &n, note)) return false;
    const bool is_separated = is_evenly_spaced(spaced, spaced_n * spaced_n);
    const int taken = is_separated ? n : spaced_n;
    const int other = is_separated ? spaced_n : n;
    problem_describe(note, "Read as %dx%d, with the spaces %s. For %dx%d, %s.", taken, taken,
                     is_separated ? "between the marks" : "as blanks", other, other,
                     is_separated ? "write each blank as B" : "leave them out");
    return true;
}

bool board_string_read(const char *text, Board *board, Problem *problem) {
    int n = 0;
    int spaced_n = 0;
    const bool is_read = read_separated(text, &(Reading){.cells = board->cells}, &n, problem);
    const char *spaced = find_spaced_board(text, &spaced_n);
    if (spaced && !(is_read && is_evenly_spaced(spaced, spaced_n * spaced_n))) {
        n = spaced_n;
        for (int cell = 0; cell < n * n; cell++)
            board->cells[cell] = marks[(unsigned char)spaced[cell]] % BLANK;
    } else if (!is_read) {
        return false;
    }
    board->rules = rules_for_size(n);
    board->last_cell = NO_CELL;
    return true;
}

void board_string_write(const Board *board, char *text) {
    const int count = board_cell_count(board);
    for (int cell = 0; cell < count; cell++)
        text[cell] = "BXO"[board->cells[cell]];
    text[count] = '\0';
}
