// My games: held games to take up, and past series to replay.
#include "client/screen/pages/pages.h"
#include "common/util/text.h"

static bool press(Screen *screen, Press typed) {
    const Press key = press_as_command(typed);
    const Row *row = listing_focus(screen);
    if (row && key.character == 'a' && row->again.invitee && !row->is_live) {
        start_challenge(screen, &row->again);
        return true;
    }
    if (!row || (key.kind != PRESS_ENTER && key.character != 'v'))
        return listing_press(screen, key);
    GameChoice choice = {.kind = row->is_live && key.kind == PRESS_ENTER ? CHOICE_RESUME
                                                                         : CHOICE_REPLAY};
    if (row->is_challenge) choice.kind = CHOICE_JOIN;
    text_copy(choice.key, sizeof choice.key, row->code);
    text_copy(choice.code, sizeof choice.code, row->code);
    model_enter(screen->model, &choice);
    return true;
}

static int64_t update(Screen *screen) {
    return listing_update(screen, TABLE_SERIES);
}

static const char *const *paint(Screen *screen) {
    static const char *const live[] = {"Enter", "play on", "v", "replay", "Esc", "back", NULL};
    static const char *const ended[] = {"Enter", "replay", "Esc", "back", NULL};
    const Row *row = listing_focus(screen);
    paint_text(2, 2, COLS, A_BOLD, "My games");
    listing_paint(screen, 4, "None yet. Each game that you play on this server will be here.");
    if (!row) return back_keys;
    static const char *const played[] = {"Enter", "replay", "a", "play again", "Esc", "back", NULL};
    return row->is_live ? live : row->again.invitee ? played : ended;
}

const Page games_page = {.help = "Up, Down  choose a game\n"
                                 "Enter     play on, or replay\n"
                                 "v         replay its rounds\n"
                                 "a         challenge them again\n"
                                 "Esc       back",
                         .press = press,
                         .update = update,
                         .paint = paint};
