// Stores a tournament that no server has played, as the same rows that a server would have left.
#include <time.h>

#include "common/os/system.h"
#include "server/offline/inspect.h"
#include "server/store/store.h"

enum { SAVE_AT_BYTES = 256 * 1024 };

struct Archive {
    Core *core;
    Store *store;
    Batch batch;
    Buffer codes;    // that have been given out
    Problem failure; // empty until a save fails
};

// No player waits to hear that these rounds are stored, so commits are not synced one by one.
// Closing the store syncs them all.
Archive *archive_open(const char *db, Problem *problem) {
    Archive *archive = calloc(1, sizeof *archive);
    problem_describe(problem, "out of memory");
    if (archive && (archive->core = inspect_new_core()))
        archive->store = store_open(db, SYNC_NORMAL, archive->core, problem);
    if (archive && archive->store) {
        const CoreStats stats = core_stats(archive->core);
        archive->batch.last_ids = stats.last_ids;
        if (stats.games == 0 && !stats.has_tournaments) return archive;
        problem_describe(problem, "a game or a tournament in it is unfinished");
    }
    archive_close(archive);
    return NULL;
}

void archive_close(Archive *archive) {
    if (!archive) return;
    store_close(archive->store);
    core_free(archive->core);
    batch_free(&archive->batch);
    buffer_free(&archive->codes);
    free(archive);
}

static void save(Archive *archive) {
    Problem cause = {"out of memory"};
    if (!archive->failure.text[0] &&
        (archive->batch.rows.failed || !store_save(archive->store, &archive->batch, &cause)))
        archive->failure = cause;
    batch_clear(&archive->batch);
}

static void add_row(Archive *archive, RowType type, const void *row, size_t size) {
    batch_add_row(&archive->batch, type, row, size);
    if (archive->batch.rows.length >= SAVE_AT_BYTES) save(archive);
}

static bool is_taken(Archive *archive, const Code *code) {
    for (size_t at = 0; at < archive->codes.length; at += sizeof *code)
        if (memcmp(archive->codes.data + at, code, sizeof *code) == 0) return true;
    return store_has_history(archive->store, code->text);
}

Code archive_new_code(Archive *archive) {
    Code code = {{0}};
    do
        random_characters(SYSTEM_RANDOM, code.text, CODE_CHARS);
    while (is_taken(archive, &code));
    buffer_add(&archive->codes, &code, sizeof code);
    return code;
}

// Nobody has the player's key.
PlayerId archive_add_player(Archive *archive, const char *name) {
    PlayerRow row = {.id = ++archive->batch.last_ids.player, .account.seen_at = time(NULL)};
    text_copy(row.name.text, sizeof row.name, name);
    random_bytes(&row.account.key, sizeof row.account.key);
    add_row(archive, ROW_PLAYER, &row, sizeof row);
    return row.id;
}

void archive_add_round(Archive *archive, RoundRow *round) {
    round->id = ++archive->batch.last_ids.round;
    add_row(archive, ROW_ROUND, round, sizeof *round);
}

void archive_close_game(Archive *archive, const RoundRow *last, Totals score) {
    const ClosedGameRow row = {last->id, last->x_player, last->o_player, score, last->code};
    add_row(archive, ROW_CLOSED_GAME, &row, sizeof row);
}

bool archive_finish(Archive *archive, const TournamentQuery *tournament, Problem *problem) {
    Batch *batch = &archive->batch;
    batch_add_row(batch, ROW_TOURNAMENT, &tournament->row, sizeof tournament->row);
    for (const EntrantRow *entrant = tournament->entrants;
         entrant < tournament->entrants + MAX_ENTRANTS; entrant++)
        if (entrant->player) batch_add_row(batch, ROW_ENTRANT, entrant, sizeof *entrant);
    for (size_t i = 0; i < query_pairing_count(tournament); i++)
        batch_add_row(batch, ROW_PAIRING, query_pairing(tournament, i), sizeof(PairingRow));
    save(archive);
    *problem = archive->failure;
    return !problem->text[0];
}
