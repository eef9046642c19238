// My games: held games to take up, and past series to replay.
#include "client/screen/pages/pages.h"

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

static const char *paint(Screen *screen) {
    const Row *row = listing_focus(screen);
    paint_text(2, 2, COLS, A_BOLD, "My games");
    listing_paint(screen, BELOW_TITLE,
                  "None yet. Each game that you play on this server will be here.");
    if (!row) return BACK_KEYS;
    return row->is_live         ? "Enter\tplay on\nv\treplay\nEsc\tback"
           : row->again.invitee ? "Enter\treplay\na\tplay again\nEsc\tback"
                                : "Enter\treplay\nEsc\tback";
}

const Page games_page = {.help = "Up, Down  choose a game\n"
                                 "Enter     play on, or replay\n"
                                 "v         replay its rounds\n"
                                 "a         challenge them again\n"
                                 "Esc       back",
                         .press = press,
                         .update = update,
                         .paint = paint};
