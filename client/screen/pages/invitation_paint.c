#include "client/screen/pages/pages.h"

#include <qrencode.h>

enum { QR_MARGIN = 2, NARROWEST_TEXT = 40 };

static bool is_dark(const QRcode *code, int y, int x) {
    y -= QR_MARGIN;
    x -= QR_MARGIN;
    return y >= 0 && x >= 0 && y < code->width && x < code->width &&
           (code->data[y * code->width + x] & 1);
}

// Paints a QR code at the right, with two modules in each character. Returns the columns used.
static int paint_qr(Area area, const char *link) {
    const attr_t style = paint_black_on_white();
    QRcode *code = style != A_NORMAL && paint_has_unicode()
                       ? QRcode_encodeString8bit(link, 0, QR_ECLEVEL_L)
                       : NULL;
    if (!code) return 0;
    const int side = code->width + 2 * QR_MARGIN;
    const int lines = (side + 1) / 2;
    const bool fits = lines <= area.height && side + NARROWEST_TEXT <= area.width;
    for (int y = 0; fits && y < lines; y++)
        for (int x = 0; x < side; x++)
            paint_text(area.y + (area.height - lines) / 2 + y, area.x + area.width - side + x, 1,
                       style,
                       paint_half_blocks(is_dark(code, 2 * y, x), is_dark(code, 2 * y + 1, x)));
    QRcode_free(code);
    return fits ? side + 1 : 0;
}

// Two people who ask for different games would otherwise both wait for ever.
static void add_others_waiting(Screen *screen, Buffer *text) {
    const int most_shown = LINES > LEAST_LINES + 4 ? 5 : 1;
    const Model *model = screen->model;
    const ListedGame *others[MAX_LISTED_GAMES];
    Play *play = &screen->play;
    int count = 0;
    for (size_t i = 0; i < model->list.count; i++)
        if (model_may_join(model, &model->list.games[i])) others[count++] = &model->list.games[i];
    play->waiting_focus = (int)larger(smaller(play->waiting_focus, count - 1), 0);
    if (count == 0) return;
    text_copy(play->waiting_code, sizeof play->waiting_code, others[play->waiting_focus]->code);
    buffer_add_text(text, "Or press Enter to play:\n");
    const int first = (int)larger(play->waiting_focus - most_shown + 1, 0);
    for (int i = first; i < count && i < first + most_shown; i++) {
        buffer_printf(text, "%c %s, who waits for ", i == play->waiting_focus ? '>' : ' ',
                      others[i]->players);
        narrate_terms(text, &others[i]->terms);
        buffer_add_text(text, "\n");
    }
    if (LINES > LEAST_LINES) buffer_add_char(text, '\n');
}

void invitation_paint(Screen *screen) {
    const Model *model = screen->model;
    Area area = screen_body();
    screen->play.waiting_code[0] = '\0';
    if (model_invites(model) && app_has_web_page(screen->app)) {
        app_describe_link(screen->app, screen_text(screen), true);
        area.width -= paint_qr(area, buffer_text(&screen->text));
    }
    Buffer *text = screen_text(screen);
    buffer_printf(text, "%s\n", model_waiting_text(model));
    if (model_invites(model)) {
        buffer_printf(text, LINES > LEAST_LINES ? "\nThe code is %s.\n\n" : "The code is %s.\n",
                      model->game.code);
        app_describe_invitation(screen->app, text);
    } else if (model_waits_for_stranger(model)) {
        buffer_add_text(text, "You asked for ");
        narrate_terms(text, &model->game.terms);
        buffer_add_text(text, LINES > LEAST_LINES ? ". The bell rings when it starts.\n\n" : ".\n");
        add_others_waiting(screen, text);
        app_describe_invitation(screen->app, text);
    } else {
        buffer_add_text(text, "\nThe bell rings when the game starts.");
    }
    paint_centred(area, buffer_text(text));
}
