// QR codes for the page's invitations.
#pragma once

#include <event2/buffer.h>
#include <stdbool.h>

enum { MAX_QR_BYTES = 500 };

// Writes the text's code as an SVG image. False if the text is empty or too long, or memory is
// short.
bool qr_write_svg(struct evbuffer *out, const char *text);
