#include "common/engine/prove/defence/defence_log.h"

enum { MALLOC_OVERHEAD = 16 }; // a rough figure, in bytes

// A cover is packed without its zone, and without the room for more pairs.
enum { PACKED_START = offsetof(Cover, rest), PAIRS_START = offsetof(Cover, pairs.cells) };

static size_t packed_size(const Cover *cover) {
    return PAIRS_START - PACKED_START + cover->pairs.count * sizeof *cover->pairs.cells;
}

void covers_add(Covers *covers, const Cover *cover, const Grid *grid, int symmetry) {
    Cover image = {.rest = cover->rest,
                   .reply = NO_CELL,
                   .symmetry = (uint8_t)symmetry_then(cover->symmetry, symmetry)};
    if (cover->reply != NO_CELL) image.reply = (int8_t)grid->images[cover->reply][symmetry];
    for (int i = 0; i < cover->pairs.count; i++)
        pairs_add(&image.pairs, grid->images[cover->pairs.cells[i][0]][symmetry],
                  grid->images[cover->pairs.cells[i][1]][symmetry]);
    covers->count++;
    buffer_add(&covers->packed, (const char *)&image + PACKED_START, packed_size(&image));
}

const char *covers_unpack(const char *packed, Cover *cover) {
    memcpy((char *)cover + PACKED_START, packed, PAIRS_START - PACKED_START);
    memcpy((char *)cover + PACKED_START, packed, packed_size(cover));
    return packed + packed_size(cover);
}

LoggedDefence *defence_log_add(DefenceLog *log, Bits given, Bits zone, const Covers *covers) {
    const size_t size = sizeof(LoggedDefence) + covers->packed.length;
    const bool has_room =
        atomic_fetch_add(&log->bytes, size + MALLOC_OVERHEAD) + size <= log->most_bytes;
    LoggedDefence *defence = has_room && !covers->packed.failed ? malloc(size) : NULL;
    if (!defence) {
        log->is_full = true;
        return NULL;
    }
    *defence = (LoggedDefence){.given = given,
                               .zone = zone,
                               .is_searched = covers->is_searched,
                               .cover_count = (uint8_t)covers->count};
    memcpy(defence->covers, covers->packed.data, covers->packed.length);
    defence->older = atomic_exchange(&log->newest, defence);
    return defence;
}

void defence_log_free(DefenceLog *log) {
    for (LoggedDefence *defence = log->newest, *older = NULL; defence; defence = older) {
        older = defence->older;
        free(defence);
    }
}
