#include "server/store/journal/journal_table.h"

enum { GAME_NUMBERS = 15, MOST_BYTES = 1024 };

static void skip_numbers(Reader *row, int count) {
    while (count-- > 0)
        take_number(row, INT64_MAX);
}

static void skip_bytes(Reader *row) {
    size_t size = 0;
    take_span(row, &size);
}

static void skip_live_game(Reader *row) {
    skip_numbers(row, GAME_NUMBERS);
    for (int seat = 0; seat < SEATS; seat++) {
        skip_bytes(row); // the name
        skip_bytes(row); // the token
        skip_numbers(row, 2);
    }
    skip_bytes(row); // the moves
}

// The code becomes the key, and a closed game an empty entry. The other fields keep their layout.
Reader format_1_convert(Reader row, Buffer *out) {
    buffer_clear(out);
    while (!reader_is_done(&row)) {
        Code code = {{0}};
        uint8_t bytes[2 * MAX_NUMBER_BYTES + MOST_BYTES];
        take_bytes(&row, code.text, CODE_CHARS);
        uint8_t *at = put_number(bytes, (uint64_t)take_number(&row, INT64_MAX)); // the serial
        at = put_number(at, (uint64_t)take_number(&row, INT64_MAX));             // the latest round
        const bool is_closed = take_small(&row, 1);
        const uint8_t *rest = row.at;
        if (!is_closed) skip_live_game(&row);
        const size_t size = (size_t)(row.at - rest);
        if (row.has_failed || size > MOST_BYTES) return (Reader){.has_failed = true};
        memcpy(at, rest, size);
        entry_write(out, &(Entry){ENTRY_GAME, code_key(code), bytes,
                                  is_closed ? 0 : (size_t)(at - bytes) + size});
    }
    return reader_of(out->data, out->length);
}
