#include "common/files/lines.h"

#include <unistd.h>

enum { CHUNK_BYTES = 4096 };

bool lines_know_encoding(const char *name, Problem *problem) {
    iconv_t converter = iconv_open("UTF-8", name);
    return ((intptr_t)converter != -1 && iconv_close(converter) == 0) ||
           FAIL(problem, "'%.40s' is unknown. Try windows-1252, or one that iconv -l lists.", name);
}

static void begin(Lines *lines) {
    const char *bytes = buffer_text(&lines->raw);
    const bool has_mark = strncmp(bytes, "\xff\xfe", 2) == 0 || strncmp(bytes, "\xfe\xff", 2) == 0;
    const char *name = lines->encoding ? lines->encoding : has_mark ? "UTF-16" : NULL;
    iconv_t converter = name ? iconv_open("UTF-8", name) : NULL;
    lines->has_begun = true;
    if ((intptr_t)converter == -1)
        lines->error = errno;
    else
        lines->converter = converter;
}

// An unfinished character (EINVAL) stays in `raw`, until the rest of it has been read.
static void convert(Lines *lines) {
    char converted[5 * CHUNK_BYTES]; // a character takes at most four bytes of UTF-8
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
    const bool is_half_a_mark = size > 0 && lines->raw.length == 1 && (uint8_t)bytes[0] >= 0xfe;
    if (!lines->has_begun && !is_half_a_mark) begin(lines);
    if (lines->converter) {
        convert(lines);
    } else if (lines->has_begun) {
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
    if (lines->converter) iconv_close(lines->converter);
    buffer_free(&lines->raw);
    buffer_free(&lines->text);
}
