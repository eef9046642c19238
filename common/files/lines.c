#include "common/files/lines.h"

#include <errno.h>
#include <unistd.h>

enum { CHUNK_BYTES = 4096, WIDEST_UNIT = 4 };

// Returns iconv's name for a UTF-16 or UTF-32 input, or else NULL. It goes by the byte-order mark
// (FF FE or FE FF) or, without one, by the zero bytes of the first character.
static const char *wide_encoding(const unsigned char *bytes, size_t size) {
    if (size < 2) return NULL;
    const bool is_little = (bytes[0] == 0xff && bytes[1] == 0xfe) || (bytes[0] && !bytes[1]);
    if (is_little) return size >= 4 && !bytes[2] && !bytes[3] ? "UTF-32LE" : "UTF-16LE";
    if (!bytes[0] && !bytes[1]) return "UTF-32BE";
    return !bytes[0] || (bytes[0] == 0xfe && bytes[1] == 0xff) ? "UTF-16BE" : NULL;
}

static void choose_encoding(Lines *lines) {
    const unsigned char *bytes = (const unsigned char *)buffer_text(&lines->raw);
    const bool may_grow = !lines->has_ended && lines->raw.length < WIDEST_UNIT;
    if (may_grow && !memchr(bytes, '\n', lines->raw.length)) return;
    const char *name = wide_encoding(bytes, lines->raw.length);
    if (name) lines->converter = iconv_open("UTF-8", name);
    if (name && (intptr_t)lines->converter == -1)
        lines->error = errno;
    else
        lines->encoding = name ? ENCODING_WIDE : ENCODING_UTF8;
}

// An unfinished character (EINVAL) stays in `raw`, until the rest of it has been read.
static void convert(Lines *lines) {
    char converted[2 * CHUNK_BYTES]; // UTF-8 takes at most 1.5 times the bytes of UTF-16
    char *from = lines->raw.data;
    char *to = converted;
    size_t left = lines->raw.length;
    if (iconv(lines->converter, &from, &left, &to, &(size_t){sizeof converted}) == (size_t)-1 &&
        (errno != EINVAL || lines->has_ended))
        lines->error = EILSEQ;
    buffer_add(&lines->text, converted, (size_t)(to - converted));
    buffer_consume(&lines->raw, lines->raw.length - left);
}

void lines_read(Lines *lines, int fd) {
    char bytes[CHUNK_BYTES];
    const ssize_t size = read(fd, bytes, sizeof bytes);
    if (size < 0 && (errno == EINTR || errno == EAGAIN)) return;
    if (size < 0) lines->error = errno;
    if (size > 0) buffer_add(&lines->raw, bytes, (size_t)size);
    lines->has_ended = size <= 0;

    buffer_consume(&lines->text, lines->text_used);
    lines->text_used = 0;
    if (lines->encoding == ENCODING_UNKNOWN) choose_encoding(lines);
    if (lines->encoding == ENCODING_WIDE) convert(lines);
    if (lines->encoding == ENCODING_UTF8) {
        buffer_add(&lines->text, lines->raw.data, lines->raw.length);
        lines->raw.length = 0;
    }
    if (lines->raw.failed || lines->text.failed) lines->error = ENOMEM;
    if (lines->error) lines->has_ended = true;
}

bool lines_next(Lines *lines, Line *line) {
    // An error may have cut the last line short, and half a line must not pass for a whole one.
    const bool is_last = lines->has_ended && !lines->error;
    lines->text_used += framer_next(&lines->framer, buffer_text(&lines->text) + lines->text_used,
                                    lines->text.length - lines->text_used, is_last, line);
    return line->kind != LINE_UNFINISHED;
}

void lines_free(Lines *lines) {
    if (lines->encoding == ENCODING_WIDE) iconv_close(lines->converter);
    buffer_free(&lines->raw);
    buffer_free(&lines->text);
}
