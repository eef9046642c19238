// The start page: the choices on the left, the public games on the right.
#include "client/model/narration.h"
#include "client/screen/state.h"

enum { MENU_WIDTH = 30, VALUE_COLUMN = 14, MENU_LINES = ITEM_COUNT + 3, WIDEST = 90 };

static const char *const labels[ITEM_COUNT] = {
    [ITEM_QUICK] = "1 Quick match",
    [ITEM_INVITE] = "2 Invite a friend",
    [ITEM_JOIN] = "3 Join by code",
    [ITEM_COMPUTER] = "4 Play the computer",
    [ITEM_KEYBOARD] = "5 Two at one keyboard",
    [ITEM_WATCH] = "6 Watch by code",
    [ITEM_REPLAY] = "7 Replay by code",
    [ITEM_NAME] = "Name",
    [ITEM_SIZE] = "Size",
    [ITEM_K] = "In a row",
    [ITEM_CLOCK] = "Clock",
    [ITEM_LEVEL] = "Computer",
};

Size start_least_size(void) {
    return (Size){MENU_LINES + 4, 2 * MENU_WIDTH};
}

static void add_value(Buffer *out, const GameChoice *choices, Item item) {
    const Settings *settings = &choices->settings;
    if (item == ITEM_NAME)
        buffer_add_text(out, choices->name[0] ? choices->name : "(not set)");
    else if (item == ITEM_SIZE)
        buffer_printf(out, "< %dx%d >", settings->n, settings->n);
    else if (item == ITEM_K)
        buffer_printf(out, "< %d >", settings->k ? settings->k : settings->n);
    else if (item == ITEM_CLOCK && settings->clock.base_s == 0)
        buffer_add_text(out, "< none >");
    else if (item == ITEM_CLOCK)
        buffer_printf(out, "< %d+%d s >", settings->clock.base_s, settings->clock.increment_s);
    else if (item == ITEM_LEVEL)
        buffer_printf(out, "< %s >", level_words[settings->level]);
}

static void paint_menu(Screen *screen, int top, int left) {
    Start *start = &screen->start;
    paint_text(top, left, MENU_WIDTH, A_BOLD | paint_style_of(MARK_X), "Play");
    paint_text(top + ITEM_NAME + 2, left, MENU_WIDTH, A_BOLD | paint_style_of(MARK_X), "Your game");
    for (Item item = ITEM_QUICK; item < ITEM_COUNT; item++) {
        const int y = top + (int)item + (item < ITEM_NAME ? 1 : 3);
        const bool is_focused = start->focus == (int)item;
        const bool is_off =
            item_needs_server(item) && start->is_unreachable && !screen->model->is_online;
        const attr_t style = is_focused ? A_REVERSE : A_NORMAL;
        start->item_areas[item] = (Area){y, left, 1, MENU_WIDTH - 2};
        paint_format(y, left, MENU_WIDTH - 2, style, "%c %-*s", is_focused ? '>' : ' ',
                     MENU_WIDTH - 4, labels[item]);
        if (is_off) paint_text(y, left + MENU_WIDTH - 9, 7, style | A_DIM, "offline");
        add_value(screen_text(screen), &start->choices, item);
        paint_text(y, left + VALUE_COLUMN, MENU_WIDTH - VALUE_COLUMN - 2, style,
                   buffer_text(&screen->text));
    }
}

static void paint_games(Screen *screen, Area area) {
    Start *start = &screen->start;
    const GameList *list = &screen->model->list;
    const int room = area.height / LINES_PER_GAME;
    start->games_area = area;
    start->first_game = (int)larger(start->focus - ITEM_COUNT - room + 1, 0);
    for (int index = start->first_game; index < smaller((int)list->count, start->first_game + room);
         index++) {
        const ListedGame *game = &list->games[index];
        const int y = area.y + (index - start->first_game) * LINES_PER_GAME;
        const bool is_focused = start->focus == ITEM_COUNT + index;
        paint_format(y, area.x, area.width, is_focused ? A_REVERSE : A_NORMAL, "%c %-5s %s",
                     is_focused ? '>' : ' ', game->is_waiting ? "Join" : "Watch", game->players);
        narrate_terms(screen_text(screen), game->n, game->k, game->clock);
        paint_text(y + 1, area.x + 8, area.width - 8, A_DIM, buffer_text(&screen->text));
    }
    if (list->count == 0)
        paint_wrapped(area, area.y, A_NORMAL, "None just now. Quick match opens one.");
}

void start_paint(Screen *screen) {
    const Model *model = screen->model;
    const int width = (int)smaller(COLS - 4, WIDEST);
    const int left = (COLS - width) / 2;
    const int top = (LINES - MENU_LINES - 2) / 2;
    const Area side = {top + 1, left + MENU_WIDTH + 1, MENU_LINES - 1, width - MENU_WIDTH - 1};
    const attr_t heading = A_BOLD | paint_style_of(MARK_O);
    paint_menu(screen, top, left);
    screen->start.games_area = (Area){0};
    if (model->is_online && !screen->app->options.is_local) {
        paint_format(top, side.x, side.width, heading, "Public games (%zu)", model->list.count);
        paint_games(screen, side);
    } else if (screen->start.is_unreachable && !model->was_ever_online) {
        paint_text(top, side.x, side.width, heading, "No server");
        const int rows = paint_wrapped(side, side.y, A_NORMAL, screen->start.why_offline.text);
        paint_wrapped(side, side.y + rows + 1, A_NORMAL,
                      "You can still play the computer, or two at one keyboard.");
    }
    if (screen->prompt.kind == PROMPT_NONE)
        paint_keys((const char *const[]){"Up/Down", "choose", "Left/Right", "change", "Enter", "go",
                                         "Tab", "next part", "q", "quit", NULL});
}
