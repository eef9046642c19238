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

void invitation_paint(Screen *screen) {
    const Model *model = screen->model;
    Area area = screen_body();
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
    } else {
        buffer_add_text(text, "\nThe bell rings when the game starts.");
    }
    if (model->choice.settings.is_rated)
        buffer_add_text(text, "\nA rated game needs two players, so two terminals need two names.");
    paint_centred(area, buffer_text(text));
}
