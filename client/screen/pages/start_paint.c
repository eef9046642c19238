#include "client/screen/pages/pages.h"

enum {
    MENU_WIDTH = 35,
    VALUE_COLUMN = 14,
    MENU_LINES = ITEM_COUNT + 3,
    WIDEST = 90,
    LINES_PER_GAME = 2
};

static const char *const labels[ITEM_COUNT] = {
    [ITEM_QUICK] = "1 Quick match",
    [ITEM_INVITE] = "2 Invite a friend",
    [ITEM_JOIN] = "3 Join by code",
    [ITEM_COMPUTER] = "4 Play the computer",
    [ITEM_KEYBOARD] = "5 Two at one keyboard",
    [ITEM_WATCH] = "6 Watch by code",
    [ITEM_REPLAY] = "7 Replay by code",
    [ITEM_GAMES] = "8 My games",
    [ITEM_RANKINGS] = "9 Rankings",
    [ITEM_PROFILE] = "0 Profile",
    [ITEM_NAME] = "Name",
    [ITEM_BOARD] = "Board",
    [ITEM_SIZE] = "  Size",
    [ITEM_K] = "  In a row",
    [ITEM_CLOCK] = "Clock",
    [ITEM_LEVEL] = "Computer",
    [ITEM_RATED] = "Rated",
};

static void add_value(Buffer *out, const Start *start, Item item) {
    const GameChoice *choices = &start->choices;
    const Settings *settings = &choices->settings;
    if (item == ITEM_NAME)
        buffer_add_text(out, choices->name[0] ? choices->name : "(not set)");
    else if (item == ITEM_BOARD && start_has_custom_board(start))
        buffer_add_text(out, "< custom >");
    else if (item == ITEM_BOARD && variant_of(settings->rules)->title)
        buffer_printf(out, "< %s >", variant_of(settings->rules)->title);
    else if (item == ITEM_BOARD && settings->rules.n == MIN_SIZE)
        buffer_add_text(out, "< classic 3x3 >");
    else if (item == ITEM_BOARD)
        buffer_printf(out, "< %dx%d, %d in a row >", settings->rules.n, settings->rules.n,
                      settings->rules.k);
    else if (item == ITEM_RATED)
        buffer_add_text(out, settings->is_rated ? "< yes >" : "< no >");
    else if (item == ITEM_SIZE)
        buffer_printf(out, "< %dx%d >", settings->rules.n, settings->rules.n);
    else if (item == ITEM_K)
        buffer_printf(out, "< %d >", game_choice_rules(settings).k);
    else if (item == ITEM_CLOCK && settings->clock.base_s == 0)
        buffer_add_text(out, "< none >");
    else if (item == ITEM_CLOCK)
        buffer_printf(out, "< %d+%d s >", settings->clock.base_s, settings->clock.increment_s);
    else if (item == ITEM_LEVEL)
        buffer_printf(out, "< %d %s >", level_number(settings->level),
                      level_has_name(settings->level) ? level_words[settings->level] : "of 8");
}

// Lines are counted from the top of the menu, which may be scrolled out of sight.
static int line_of(int focus, bool is_narrow) {
    if (focus < ITEM_COUNT) return focus + (focus < ITEM_NAME ? 1 : 3);
    return (is_narrow ? MENU_LINES + 2 : 1) + (focus - ITEM_COUNT) * LINES_PER_GAME;
}

static bool is_in_sight(int y) {
    return area_has(screen_body(), y, 1);
}

static void paint_heading(int y, int x, Mark colour, const char *text) {
    if (is_in_sight(y)) paint_text(y, x, MENU_WIDTH, A_BOLD | paint_style_of(colour), text);
}

static void paint_menu(Screen *screen, int top, int left) {
    Start *start = &screen->start;
    paint_heading(top, left, MARK_X, "Play");
    paint_heading(top + ITEM_NAME + 2, left, MARK_X, "Your game");
    for (Item item = ITEM_QUICK; item < ITEM_COUNT; item++) {
        const int hidden_above = item > ITEM_K && !start_shows(start, ITEM_K) ? 2 : 0;
        const int y = top + line_of(item, false) - hidden_above;
        if (!is_in_sight(y) || !start_shows(start, item)) continue;
        const bool is_focused = start->focus == (int)item;
        const bool is_off =
            item_needs_server(item) && start->is_unreachable && !screen->model->is_online;
        const attr_t style = is_focused ? A_REVERSE : A_NORMAL;
        start->areas[item] = (Area){y, left, 1, MENU_WIDTH - 2};
        paint_format(y, left, MENU_WIDTH - 2, style, "%c %-*s", is_focused ? '>' : ' ',
                     MENU_WIDTH - 4, labels[item]);
        if (is_off) paint_text(y, left + MENU_WIDTH - 9, 7, style | A_DIM, "offline");
        add_value(screen_text(screen), start, item);
        paint_text(y, left + VALUE_COLUMN, MENU_WIDTH - VALUE_COLUMN - 2, style,
                   buffer_text(&screen->text));
    }
}

static void paint_games(Screen *screen, int top, Area side) {
    Start *start = &screen->start;
    const GameList *list = &screen->model->list;
    static const char *const verbs[] = {
        [LISTED_WAITING] = "Join",   [LISTED_RUNNING] = "Watch", [LISTED_HELD] = "Play",
        [LISTED_CHALLENGE] = "Join", [LISTED_PERSON] = "Ask",    [LISTED_TOURNAMENT] = "Enter"};
    const size_t held_count =
        game_list_count_of(list, LISTED_HELD) + game_list_count_of(list, LISTED_CHALLENGE);
    const size_t people_count = game_list_count_of(list, LISTED_PERSON);
    buffer_printf(screen_text(screen), "%s (%zu)",
                  held_count > 0 ? "Your games, and public ones" : "Public games",
                  list->count - people_count);
    if (people_count > 0 && held_count == 0) buffer_add_text(&screen->text, ", and people");
    paint_heading(top, side.x, MARK_O, buffer_text(&screen->text));
    for (int index = 0; index < (int)list->count; index++) {
        const ListedGame *game = &list->games[index];
        const int y = top + line_of(ITEM_COUNT + index, false);
        if (!is_in_sight(y) || !is_in_sight(y + 1)) continue;
        const bool is_focused = start->focus == ITEM_COUNT + index;
        start->areas[ITEM_COUNT + index] = (Area){y, side.x, LINES_PER_GAME, side.width};
        paint_format(y, side.x, side.width, is_focused ? A_REVERSE : A_NORMAL, "%c %-5s %s",
                     is_focused ? '>' : ' ', verbs[game->kind], game->players);
        screen_text(screen);
        if (game->kind != LISTED_PERSON) narrate_terms(&screen->text, &game->terms);
        buffer_add_text(&screen->text, game->score);
        paint_text(y + 1, side.x + 4, side.width - 4, A_DIM, buffer_text(&screen->text));
    }
    if (list->count == 0)
        paint_wrapped(side, top + 1, A_NORMAL, "None just now. Quick match opens one.");
}

const char *start_paint(Screen *screen) {
    const Model *model = screen->model;
    Start *start = &screen->start;
    const Area body = screen_body();
    const bool is_narrow = COLS < 2 * MENU_WIDTH + 4;
    const int width = (int)smaller(COLS - 4, WIDEST);
    const int left = (COLS - width) / 2;
    const int indent = is_narrow ? 0 : MENU_WIDTH + 1;
    const Area side = {body.y, left + indent, body.height, width - indent};
    const int unscrolled = body.y + (int)larger((body.height - MENU_LINES) / 2, 0);
    const int focus_end =
        unscrolled + line_of(start->focus, is_narrow) + (start->focus >= ITEM_COUNT ? 2 : 1);
    const int scrolled = unscrolled - (int)larger(focus_end - body.y - body.height, 0);
    const int side_top = is_narrow                    ? scrolled + MENU_LINES + 1
                         : start->focus >= ITEM_COUNT ? scrolled
                                                      : unscrolled;

    memset(start->areas, 0, sizeof start->areas);
    paint_menu(screen, is_narrow || start->focus < ITEM_COUNT ? scrolled : unscrolled, left);
    if (model->is_online && !screen->app->options.is_local) {
        paint_games(screen, side_top, side);
    } else if (start->is_unreachable && !model->was_ever_online) {
        paint_heading(side_top, side.x, MARK_O, "No server");
        const int rows = paint_wrapped(side, side_top + 1, A_NORMAL, start->why_offline.text);
        paint_wrapped(side, side_top + rows + 2, A_NORMAL,
                      "You can still play the computer, or two at one keyboard.");
    }
    const ListedKind listed = start->focused.kind;
    return listed == LISTED_CHALLENGE ? "Enter\taccept\nBackspace\tdecline\n?\thelp"
           : listed == LISTED_PERSON
               ? "Enter\tchallenge\nLeft/Right\tboard\n?\thelp"
               : "Up/Down\tchoose\nEnter\tgo\n?\thelp\nLeft/Right\tchange\nTab\tnext part\nq\tquit";
}
