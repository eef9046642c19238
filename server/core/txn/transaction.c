#include "server/core/txn/transaction.h"

#include <assert.h>

#include "server/core/base/jobs.h"

// A restart reads at most about this many entries: so many for each live game, and so many more.
enum { ENTRIES_PER_LIVE_GAME = 3, SPARE_ENTRIES = 2048 };

void changes_init(Changes *changes) {
    TAILQ_INIT(&changes->by_age);
}

void changes_free(Changes *changes) {
    for (Game *game = TAILQ_FIRST(&changes->by_age), *next = NULL; game; game = next) {
        next = TAILQ_NEXT(game, by_age);
        game_free(game);
    }
}

bool changes_have_room(const Changes *changes) {
    return changes->undo_count + COUNT_OF(changes->unfiled) <= COUNT_OF(changes->undo) &&
           changes->round_count + COUNT_OF(changes->unfiled) <= COUNT_OF(changes->rounds);
}

void changes_touch(Changes *changes, Game *game) {
    if (!game->is_touched) {
        game->is_touched = true;
        changes->undo[changes->undo_count++] = (Undo){game, game->state};
        game_record_retain_names(&game->state.record);
    }
    for (size_t i = 0; i < changes->unfiled_count; i++)
        if (changes->unfiled[i] == game) return;
    assert(changes->unfiled_count < COUNT_OF(changes->unfiled));
    changes->unfiled[changes->unfiled_count++] = game;
}

void changes_adopt(Changes *changes, Game *game) {
    // Before it existed it was as good as closed, so undoing the turn has it reaped.
    game->state.record.is_closed = true;
    changes_touch(changes, game);
    game->state.record.is_closed = false;
    game->is_changed = true;
}

void changes_add_round(Changes *changes, Game *game) {
    GameRecord *record = &game->state.record;
    const Series *series = &record->series;
    RoundRecord *round = &changes->rounds[changes->round_count++];
    *round = (RoundRecord){
        .id = ++changes->last_round_id,
        .previous_id = record->last_round_id,
        .code = record->code,
        .n = record->settings.n,
        .k = record->settings.k,
        .round = series->round,
        .result = series->status,
        .reason = series->reason,
        .x_name = record->seats[series_seat_of(series, MARK_X)].name,
        .o_name = record->seats[series_seat_of(series, MARK_O)].name,
        .moves = series->moves,
    };
    round_record_retain_names(round);
    record->last_round_id = round->id;
}

void changes_refile(Changes *changes, Lobby *lobby) {
    while (changes->unfiled_count > 0)
        registry_refile(lobby, changes->unfiled[--changes->unfiled_count]);
}

// A store can drop its oldest entries only once they are all superseded. Games that move renew
// theirs anyway; this renews those of idle games, a few at a time. Returns the oldest entry left.
static const Game *carry_idle_games_forward(Changes *changes, size_t *count, size_t live_games) {
    const uint64_t tolerated_age = (uint64_t)live_games * ENTRIES_PER_LIVE_GAME + SPARE_ENTRIES;
    const size_t most = 2 * *count;
    const Game *game = NULL;
    TAILQ_FOREACH (game, &changes->by_age, by_age) {
        if (game->is_changed) continue;
        if (*count == most || changes->sequence - game->stored_in <= tolerated_age) break;
        changes->entries[(*count)++] = &game->state.record;
    }
    return game;
}

const Journal *changes_journal(Changes *changes, size_t live_games) {
    size_t count = 0;
    for (size_t i = 0; i < changes->undo_count; i++) {
        const Game *game = changes->undo[i].game;
        if (game->is_changed) changes->entries[count++] = &game->state.record;
    }
    const Game *oldest = carry_idle_games_forward(changes, &count, live_games);
    // The sequence counts entries, so the difference of two is a length of log.
    const uint64_t sequence = changes->sequence + count;
    changes->journal = (Journal){
        .sequence = sequence,
        .keep_from = oldest ? oldest->stored_in : sequence,
        .games = changes->entries,
        .game_count = count,
        .rounds = changes->rounds,
        .round_count = changes->round_count,
    };
    return &changes->journal;
}

void changes_set_stored(Changes *changes, Game *game, uint64_t sequence) {
    if (game->stored_in) TAILQ_REMOVE(&changes->by_age, game, by_age);
    if (sequence) TAILQ_INSERT_TAIL(&changes->by_age, game, by_age);
    game->stored_in = sequence;
}

static void forget_rounds(Changes *changes) {
    while (changes->round_count > 0)
        round_record_release_names(&changes->rounds[--changes->round_count]);
}

void changes_commit(Changes *changes) {
    const Journal *journal = &changes->journal;
    for (size_t i = 0; i < journal->game_count; i++) {
        Game *game = CONTAINER_OF(journal->games[i], Game, state.record);
        changes_set_stored(changes, game, game->state.record.is_closed ? 0 : journal->sequence);
    }
    changes->sequence += journal->game_count;
    changes->journal = (Journal){0};
    forget_rounds(changes);
}

void changes_roll_back(Changes *changes, Lobby *lobby) {
    // Latest first, so the lobby never holds more games than it has made room for.
    for (size_t i = changes->undo_count; i-- > 0;) {
        Game *game = changes->undo[i].game;
        game_record_release_names(&game->state.record);
        game->state = changes->undo[i].before;
        game_record_retain_names(&game->state.record);
        series_redraw(game_series(game), game->board);
        registry_refile(lobby, game);
    }
    changes->journal = (Journal){0};
    forget_rounds(changes);
    changes_reap(changes);
}

void changes_reap(Changes *changes) {
    while (changes->undo_count > 0) {
        const Undo *undo = &changes->undo[--changes->undo_count];
        Game *game = undo->game;
        game_record_release_names(&undo->before.record);
        game->is_touched = game->is_changed = false;
        if (game->state.record.is_closed) {
            game_free(game);
        } else if (game->job && !game_awaits_computer(game)) {
            job_release(game->job);
            game->job = NULL;
        }
    }
}
