// The player's name, totals and ratings, and the key for another device.
#include "client/screen/pages/pages.h"
#include "common/wire/names.h"

static bool press(Screen *screen, Press typed) {
    const Press key = press_as_command(typed);
    if (!screen->model->identity.id[0]) return listing_press(screen, key);
    if (key.character == 'r')
        prompt_open(&screen->prompt, PROMPT_NAME, screen->model->identity.name);
    else if (key.character == 'c')
        prompt_open(&screen->prompt, PROMPT_NEW_KEY, "c");
    else if (key.character == 's')
        screen->listing.shows_key = !screen->listing.shows_key;
    else
        return listing_press(screen, key);
    return true;
}

static void answer(Screen *screen, PromptKind kind, PromptResult result, char *text) {
    if (kind == PROMPT_NEW_KEY && result == PROMPT_ANSWERED)
        app_replace_key(screen->app, &screen->message);
    if (kind != PROMPT_NAME || result != PROMPT_ANSWERED) return;
    text = text_trim(text);
    if (!name_is_valid(text, &screen->message) || !app_rename(screen->app, text, &screen->message))
        prompt_open(&screen->prompt, kind, text);
}

static int64_t update(Screen *screen) {
    return listing_update(screen, TABLE_PROFILE);
}

static void paint_key(Screen *screen) {
    const char *key = screen->model->identity.key;
    Buffer *text = screen_text(screen);
    buffer_printf(
        text, "Your key is %s\nWhoever has it is you.\n\nIn another terminal, add: --key -\n", key);
    if (app_has_web_page(screen->app)) {
        buffer_add_text(text, "In a browser, log in at ");
        app_describe_web_page(screen->app, text, true);
        buffer_add_text(text, "#/login");
    }
    paint_wrapped(BELOW_TITLE, 4, A_NORMAL, buffer_text(text));
}

static const char *paint(Screen *screen) {
    const Identity *identity = &screen->model->identity;
    if (identity->id[0])
        paint_format(2, 2, COLS, A_BOLD, "Profile: %s (%s)", identity->name, identity->id);
    else
        paint_text(2, 2, COLS, A_BOLD, "Profile");
    if (screen->listing.shows_key)
        paint_key(screen);
    else
        listing_paint(screen, BELOW_TITLE, "Your first game on this server makes you a player.");
    return identity->id[0] ? "r\trename\ns\tkey\nc\tnew key\nEsc\tback" : BACK_KEYS;
}

const Page profile_page = {.help = "r    rename, and keep your games\n"
                                   "s    show or hide your key\n"
                                   "c    change your key, if somebody has seen it\n"
                                   "Esc  back\n"
                                   "\n"
                                   "Another name on the start page is another player.",
                           .press = press,
                           .answer = answer,
                           .update = update,
                           .paint = paint};
