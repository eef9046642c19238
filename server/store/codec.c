#include "server/store/codec.h"

#include "common/util/text.h"

enum { MAX_ENTRY_BYTES = 640, MORE = 0x80 };

// Seven bits a byte, the lowest first (LEB128).
static uint8_t *put_number(uint8_t *at, uint64_t number) {
    for (; number >= MORE; number >>= 7)
        *at++ = (uint8_t)(number | MORE);
    *at++ = (uint8_t)number;
    return at;
}

static uint8_t *put_bytes(uint8_t *at, const void *bytes, size_t size) {
    at = put_number(at, size);
    memcpy(at, bytes, size);
    return at + size;
}

static uint8_t *put_live_game(uint8_t *at, const GameRecord *record) {
    const Settings *settings = &record->settings;
    const Series *series = &record->series;
    const int64_t numbers[] = {
        settings->n,
        settings->k,
        settings->opponent,
        settings->first,
        settings->level,
        settings->clock.base_s,
        settings->clock.increment_s,
        series->phase,
        series->status,
        series->reason,
        series->round,
        series->draws,
        series->x_seat,
        record->offer,
        record->offer_by,
    };
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        at = put_number(at, (uint64_t)numbers[i]);
    for (int player = 0; player < SEATS; player++) {
        const Seat *seat = &record->seats[player];
        const char *name = seat->name ? seat->name->text : "";
        at = put_bytes(at, name, strlen(name));
        at = put_bytes(at, seat->token.bytes, TOKEN_BYTES);
        at = put_number(at, (uint64_t)seat->clock_ms);
        at = put_number(at, series->wins[player]);
    }
    return put_bytes(at, series->moves.cells, series->moves.count);
}

void entry_write(Buffer *out, const GameRecord *record) {
    uint8_t *const start = buffer_extend(out, MAX_ENTRY_BYTES);
    if (!start) return;
    uint8_t *at = put_bytes(start, record->code.text, CODE_CHARS);
    at = put_number(at, record->serial);
    at = put_number(at, record->last_round_id);
    at = put_number(at, record->is_closed);
    if (!record->is_closed) at = put_live_game(at, record);
    out->length -= MAX_ENTRY_BYTES - (size_t)(at - start);
}

static int64_t take_number(EntryReader *reader, int64_t most) {
    uint64_t number = 0;
    for (int shift = 0; shift < 63 && reader->at < reader->end; shift += 7) {
        const uint8_t byte = *reader->at++;
        number |= (uint64_t)(byte & ~MORE) << shift;
        if (byte & MORE) continue;
        if (number <= (uint64_t)most) return (int64_t)number;
        break;
    }
    reader->result = RESTORE_ILLEGAL;
    return 0;
}

static int take_small(EntryReader *reader, int most) {
    return (int)take_number(reader, most);
}

static size_t take_bytes(EntryReader *reader, void *bytes, int64_t most) {
    const int64_t size = take_number(reader, most);
    if (size > reader->end - reader->at) {
        reader->result = RESTORE_ILLEGAL;
        return 0;
    }
    memcpy(bytes, reader->at, (size_t)size);
    reader->at += size;
    return (size_t)size;
}

static Name *take_name(EntryReader *reader) {
    char text[MAX_NAME_BYTES + 1];
    text[take_bytes(reader, text, MAX_NAME_BYTES)] = '\0';
    if (!text[0]) return NULL;
    text_make_safe(text);
    Name *name = name_new(text);
    if (!name) reader->result = RESTORE_NO_MEMORY;
    return name;
}

static void take_live_game(EntryReader *reader, GameRecord *record) {
    Settings *settings = &record->settings;
    Series *series = &record->series;
    settings->n = take_small(reader, MAX_SIZE);
    settings->k = take_small(reader, MAX_SIZE);
    settings->opponent = (Opponent)take_small(reader, VS_COMPUTER);
    settings->first = (First)take_small(reader, FIRST_THEM);
    settings->level = (Level)take_small(reader, LEVEL_EASY);
    settings->clock.base_s = take_small(reader, MAX_CLOCK_S);
    settings->clock.increment_s = take_small(reader, MAX_CLOCK_S);
    series->phase = (Phase)take_small(reader, PHASE_OVER);
    series->status = (Status)take_small(reader, STATUS_DRAW);
    series->reason = (Reason)take_small(reader, REASON_ABANDONED);
    series->round = (uint32_t)take_number(reader, UINT32_MAX);
    series->draws = (uint32_t)take_number(reader, UINT32_MAX);
    series->x_seat = take_small(reader, SEATS - 1);
    record->offer = (Offer)take_small(reader, OFFER_AGAIN);
    record->offer_by = take_small(reader, SEATS - 1);
    for (int player = 0; player < SEATS; player++) {
        Seat *seat = &record->seats[player];
        seat->name = take_name(reader);
        take_bytes(reader, seat->token.bytes, TOKEN_BYTES);
        seat->clock_ms = take_number(reader, (int64_t)(MAX_CELLS + 1) * MAX_CLOCK_S * 1000);
        series->wins[player] = (uint32_t)take_number(reader, UINT32_MAX);
    }
    series->moves.count = (uint8_t)take_bytes(reader, series->moves.cells, MAX_CELLS);
}

void entry_read(EntryReader *reader, GameRecord *record) {
    *record = (GameRecord){0};
    take_bytes(reader, record->code.text, CODE_CHARS);
    if (strlen(record->code.text) != CODE_CHARS) reader->result = RESTORE_ILLEGAL;
    record->serial = (uint64_t)take_number(reader, INT64_MAX);
    record->last_round_id = (uint64_t)take_number(reader, INT64_MAX);
    record->is_closed = take_small(reader, 1);
    if (!record->is_closed) take_live_game(reader, record);
}

// Fletcher's idea: the sum catches any changed byte, and the sum of sums catches moved ones.
uint32_t entry_checksum(const void *bytes, size_t size) {
    uint32_t sum = 1;
    uint32_t sum_of_sums = 0;
    for (size_t i = 0; i < size; i++) {
        sum += ((const uint8_t *)bytes)[i];
        sum_of_sums += sum;
    }
    return sum_of_sums << 16 | (sum & 0xffff);
}
