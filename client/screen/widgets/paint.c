#include "client/screen/widgets/paint.h"

#include <langinfo.h>
#include <utf8proc.h>
#include <wchar.h>

enum { BLACK_ON_WHITE = MARK_O + 1 };

static bool has_unicode;
static bool has_colour;

void paint_init(void) {
    // Of the 256 colours, an orange and a blue of middle brightness show on any background.
    enum { ORANGE = 166, BLUE = 32 };
    const char *no_colour = getenv("NO_COLOR");
    has_unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    has_colour = !(no_colour && *no_colour) && has_colors() && start_color() == OK &&
                 use_default_colors() == OK;
    if (!has_colour) return;
    // On a terminal with more colours than that, the numbers above 7 are RGB values instead.
    const int palette = COLORS > 256 ? 8 : COLORS;
    init_pair(BLACK_ON_WHITE, COLOR_BLACK, palette >= 16 ? COLOR_WHITE + 8 : COLOR_WHITE);
    init_pair(MARK_X, palette == 256 ? ORANGE : COLOR_RED, -1);
    init_pair(MARK_O, palette == 256 ? BLUE : COLOR_CYAN, -1);
}

bool paint_has_unicode(void) {
    return has_unicode;
}

attr_t paint_style_of(Mark mark) {
    return has_colour ? (attr_t)COLOR_PAIR((int)mark) : A_NORMAL;
}

attr_t paint_black_on_white(void) {
    return has_colour ? (attr_t)COLOR_PAIR(BLACK_ON_WHITE) : A_NORMAL;
}

const char *paint_half_blocks(bool upper, bool lower) {
    if (upper) return lower ? "█" : "▀";
    return lower ? "▄" : " ";
}

// Takes the next character as it will be shown, and returns its width. Joiners and variation
// selectors are dropped (`shown` is 0), as terminals disagree on the width of what they form.
static int take_character(const char **text, wchar_t *shown) {
    int32_t character = 0;
    *text += text_decode(*text, &character);
    const bool is_invisible =
        character > 0 && (utf8proc_category(character) == UTF8PROC_CATEGORY_CF ||
                          (character >= 0xfe00 && character <= 0xfe0f));
    const int width =
        character < ' ' || (!has_unicode && character > '~') ? -1 : wcwidth((wchar_t)character);
    *shown = (wchar_t)(is_invisible ? 0 : width < 0 ? '?' : character);
    return is_invisible ? 0 : width < 0 ? 1 : width;
}

int paint_width_of(const char *text) {
    int width = 0;
    for (wchar_t shown = 0; *text;)
        width += take_character(&text, &shown);
    return width;
}

// Returns the end of the longest start of the line that fits in `width` columns.
static const char *fit(const char *text, int width) {
    for (const char *next = text; *text && *text != '\n'; text = next) {
        wchar_t shown = 0;
        width -= take_character(&next, &shown);
        if (width < 0) break;
    }
    return text;
}

static int paint_span(int y, int x, attr_t style, const char *text, const char *end) {
    int used = 0;
    if (move(y, x) == ERR) return 0;
    attr_set(style & ~A_COLOR, (short)PAIR_NUMBER((int)style), NULL);
    while (text < end) {
        wchar_t shown = 0;
        used += take_character(&text, &shown);
        if (shown && used > 0) addnwstr(&shown, 1); // an accent needs a letter before it
    }
    return used;
}

int paint_text(int y, int x, int width, attr_t style, const char *text) {
    width = (int)smaller(width, COLS - x);
    if (width <= 0) return 0;
    const char *end = fit(text, width);
    if (!*end) return paint_span(y, x, style, text, end);
    const int used = paint_span(y, x, style, text, fit(text, width - 1));
    const char *sign = has_unicode ? "…" : "~";
    return used + paint_span(y, x + used, style, sign, sign + strlen(sign));
}

int paint_format(int y, int x, int width, attr_t style, const char *format, ...) {
    LOCAL Buffer text = {0};
    BUFFER_FORMAT(&text, format);
    return paint_text(y, x, width, style, buffer_text(&text));
}

int paint_wrapped(Area area, int y, attr_t style, const char *text) {
    int rows = 0;
    for (; *text && area.width >= 2; rows++) {
        const char *end = fit(text, area.width);
        const char *gap = end;
        while (gap > text && *gap && *gap != ' ' && *gap != '\n')
            gap--;
        if (gap > text) end = gap;
        if (area_has(area, y + rows, area.x)) paint_span(y + rows, area.x, style, text, end);
        text = end + (*end == ' ' || *end == '\n');
    }
    return rows;
}

void paint_centred(Area area, const char *text) {
    const int width = (int)smaller(area.width, 64);
    area.x += (area.width - width) / 2;
    area.width = width;
    const int rows = paint_wrapped((Area){.width = width}, 0, A_NORMAL, text);
    paint_wrapped(area, area.y + (int)larger((area.height - rows) / 2, 0), A_NORMAL, text);
}

void paint_keys(const char *keys) {
    const char *last = strrchr(keys, '\n') ? strrchr(keys, '\n') + 1 : keys;
    const int limit = COLS - (int)strlen(last) - 3;
    for (int x = 1, length = 0; *keys; keys += length + (keys != last)) {
        const char *meaning = strchr(keys, '\t') + 1;
        length = (int)strcspn(keys, "\n");
        if (keys != last && x + length > limit) continue;
        x += paint_span(LINES - 1, x, A_BOLD, keys, meaning - 1) + 1;
        x += paint_span(LINES - 1, x, A_NORMAL, meaning, keys + length) + 2;
    }
}
