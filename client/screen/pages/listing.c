#include "client/screen/pages/pages.h"

int64_t listing_update(Screen *screen, TableKind kind) {
    const Settings *settings = &screen->start.choices.settings;
    screen->listing.kind = kind;
    if (model_needs_refresh(screen->model, kind == TABLE_RANKING ? "lobby" : "me"))
        model_ask_table(screen->model, kind, game_choice_rules(settings));
    return NEVER;
}

static bool is_loaded(const Screen *screen) {
    return screen->model->table.is_complete && screen->model->table.kind == screen->listing.kind;
}

static int row_count(const Screen *screen) {
    return is_loaded(screen) ? (int)table_count(&screen->model->table) : 0;
}

bool listing_press(Screen *screen, Press press) {
    const int count = row_count(screen);
    const int page = LINES / 3;
    int focus = screen->listing.focus;
    focus += press_step(press, PRESS_UP, PRESS_DOWN);
    focus += page * press_step(press, PRESS_PAGE_UP, PRESS_PAGE_DOWN);
    if (press.kind == PRESS_HOME || press.kind == PRESS_END)
        focus = press.kind == PRESS_END ? count : 0;
    screen->listing.focus = (int)larger(smaller(focus, count - 1), 0);
    if (press.kind != PRESS_ESCAPE && press.character != 'm' && press.character != 'q')
        return !press_is_text(press);
    screen_turn_to(screen, &start_page);
    return true;
}

const Row *listing_focus(const Screen *screen) {
    return screen->listing.focus < row_count(screen)
               ? table_row(&screen->model->table, (size_t)screen->listing.focus)
               : NULL;
}

void listing_paint(Screen *screen, Area area, const char *if_empty) {
    const Model *model = screen->model;
    const TextTable *table = &model->table;
    const int top = area.y;
    const int lines_each = table->kind == TABLE_SERIES ? 2 : 1;
    const int room = area.height / lines_each;
    const int first = (int)larger(screen->listing.focus - room + 1, 0);
    for (int index = first; index < smaller(row_count(screen), first + room); index++) {
        const Row *row = table_row(table, (size_t)index);
        const int y = top + (index - first) * lines_each;
        const bool is_focused = index == screen->listing.focus;
        Buffer *text = screen_text(screen);
        buffer_printf(text, "%c %s%s", is_focused ? '>' : ' ', row->text,
                      row->away_until_ms ? ": " : "");
        if (row->away_until_ms) narrate_clock(text, larger(row->away_until_ms - model->now_ms, 0));
        if (row->away_until_ms) buffer_add_text(text, " left");
        paint_text(y, area.x, area.width, is_focused ? A_REVERSE : A_NORMAL, buffer_text(text));
        if (lines_each == 2) paint_text(y + 1, area.x + 4, area.width - 4, A_DIM, row->detail);
    }
    if (row_count(screen) > 0) return;
    paint_wrapped(area, top, A_NORMAL, is_loaded(screen) ? if_empty : "Asking the server...");
}
