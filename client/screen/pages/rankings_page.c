// The best players on one board.
#include "client/screen/pages/pages.h"

static bool press(Screen *screen, Press typed) {
    const Press key = press_as_command(typed);
    if (key.kind != PRESS_LEFT && key.kind != PRESS_RIGHT) return listing_press(screen, key);
    game_choice_next_preset(&screen->start.choices.settings, key.kind == PRESS_LEFT ? -1 : +1);
    screen_turn_to(screen, &rankings_page);
    return true;
}

static int64_t update(Screen *screen) {
    return listing_update(screen, TABLE_RANKING);
}

static const char *paint(Screen *screen) {
    const Settings *settings = &screen->start.choices.settings;
    buffer_add_text(screen_text(screen), "Rankings: ");
    rules_describe(&screen->text, game_choice_rules(settings));
    paint_text(2, 2, COLS, A_BOLD, buffer_text(&screen->text));
    listing_paint(screen, BELOW_TITLE, "Nobody has played a rated round on this board.");
    return "Left/Right\tboard\nEsc\tback";
}

const Page rankings_page = {.help = "Left, Right  another board\n"
                                    "Up, Down     scroll\n"
                                    "Esc          back\n"
                                    "\n"
                                    "A rating with ? is still uncertain. For any other board, set "
                                    "its size on the start page.",
                            .press = press,
                            .update = update,
                            .paint = paint};
