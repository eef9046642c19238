// Commands that answer with rows: the public games, and a game's finished rounds.
#include <stdlib.h>
#include <strings.h>

#include "common/util/scan.h"
#include "common/wire/fields.h"
#include "server/core/base/config.h"
#include "server/core/commands/commands.h"
#include "server/core/protocol/encode.h"
#include "server/core/protocol/events.h"
#include "server/core/session/output.h"

static size_t list_games(const Call *call, const GameQueue *games, size_t count) {
    const Game *game = NULL;
    TAILQ_FOREACH (game, games, on_shelf) {
        if (count == MAX_LISTED_GAMES) break;
        Buffer *row = outbox_draft(call->core, "* GAME");
        encode_terms(row, game);
        field_word(row, "phase", phase_words[game_series(game)->phase]);
        field_text(row, "name", game_name(game, OWNER));
        encode_score(row, game);
        call_send(call);
        count++;
    }
    return count;
}

static void run_list(Call *call) {
    const size_t waiting = list_games(call, &call->core->lobby.open, 0);
    const size_t count = list_games(call, &call->core->lobby.running, waiting);
    field_number(call_reply(call), "count", count);
    call_send(call);
}

const Command command_list = {
    .verb = "LIST",
    .summary = "list the public games, waiting ones first",
    .run = run_list,
};

// Cuts " earlier=N" off the arguments, if it is there.
static bool needs_page(const Call *call, uint64_t *last_round_id) {
    char *equals = strchr(call->arguments, '=');
    if (!equals) return true;
    char *option = call->arguments;
    scan_word(&option);
    Field field;
    char *end = NULL;
    if (field_next(&option, &field) && field.value && strcasecmp(field.key, "earlier") == 0)
        *last_round_id = strtoull(field.value, &end, 10);
    if (end && !*end && *last_round_id > 0 && *last_round_id <= INT64_MAX && scan_is_done(option))
        return true;
    return REFUSE(call, ERROR_BAD_ARGUMENT,
                  "After the code only earlier=N may follow, copied from an earlier reply.");
}

static void reply_to_replay(const Call *call, const Code *code, int n, int k, size_t count,
                            uint64_t earlier) {
    Buffer *reply = call_reply(call);
    field_word(reply, "game", code->text);
    field_number(reply, "n", (uint64_t)n);
    field_number(reply, "k", (uint64_t)k);
    field_number(reply, "count", count);
    if (earlier) field_number(reply, "earlier", earlier);
    call_send(call);
}

static void run_replay(Call *call) {
    Replay replay = {.max_rounds = MAX_REPLAY_ROUNDS};
    if (!needs_page(call, &replay.last_round_id) ||
        !call_needs_code(call, call->arguments, &replay.code))
        return;
    const Game *game = registry_find_code(&call->core->lobby, replay.code);
    if (game && !replay.last_round_id) replay.last_round_id = game->state.record.last_round_id;
    Job *job = call_start_job(call, JOB_REPLAY);
    if (job) job->replay = replay;
}

static void send_round(const Call *call, const RoundRecord *round) {
    Buffer *row = outbox_draft(call->core, "* ROUND");
    field_word(row, "game", round->code.text);
    field_number(row, "round", round->round);
    field_cells(row, "moves", round->moves.cells, round->moves.count, round->n);
    field_word(row, "result", status_words[round->result]);
    field_word(row, "reason", reason_words[round->reason]);
    field_text(row, "x_name", round->x_name->text);
    field_text(row, "o_name", round->o_name->text);
    call_send(call);
}

static void finish_replay(Call *call, const Job *job) {
    const Replay *replay = &job->replay;
    const RoundRecord *rounds = (const void *)replay->rounds.data;
    const size_t count = replay->rounds.length / sizeof *rounds;
    const Game *game = registry_find_code(&call->core->lobby, replay->code);
    if (job->is_refused) {
        call_refuse(call, ERROR_STORAGE,
                    "The server cannot read its history just now. Try again shortly.");
    } else if (count > 0) {
        for (size_t i = count; i-- > 0;)
            send_round(call, &rounds[i]);
        const uint64_t earlier = count == replay->max_rounds ? rounds[count - 1].previous_id : 0;
        reply_to_replay(call, &replay->code, rounds->n, rounds->k, count, earlier);
    } else if (game) {
        reply_to_replay(call, &replay->code, game->board->n, game->board->k, 0, 0);
    } else {
        call_note_wrong_guess(call);
        call_refuse(call, ERROR_NO_SUCH_GAME,
                    "No finished round of a game %s is on record. Check the code.",
                    replay->code.text);
    }
}

const Command command_replay = {
    .verb = "REPLAY",
    .usage = "code",
    .summary = "list a game's finished rounds, with their moves",
    .details = "It gives the latest 1000. If the reply has earlier=N, REPLAY code earlier=N gives "
               "those before.",
    .run = run_replay,
    .finish = finish_replay,
};
