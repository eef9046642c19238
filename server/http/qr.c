#include "server/http/qr.h"

#include <qrencode.h>
#include <string.h>

enum { MARGIN = 4 }; // of blank modules, which scanners need

bool qr_write_svg(struct evbuffer *out, const char *text) {
    QRcode *code =
        strlen(text) <= MAX_QR_BYTES ? QRcode_encodeString8bit(text, 0, QR_ECLEVEL_M) : NULL;
    if (!code) return false;
    const int side = code->width + 2 * MARGIN;
    evbuffer_add_printf(out,
                        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' "
                        "shape-rendering='crispEdges'><rect width='%d' height='%d' fill='#fff'/>"
                        "<path d='",
                        side, side, side, side);
    for (int at = 0; at < code->width * code->width; at++)
        if (code->data[at] & 1)
            evbuffer_add_printf(out, "M%d %dh1v1h-1z", MARGIN + at % code->width,
                                MARGIN + at / code->width);
    evbuffer_add_printf(out, "'/></svg>");
    QRcode_free(code);
    return true;
}
