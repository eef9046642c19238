// Commands that answer with rows: the public games, and a game's finished rounds.
#include "server/core/commands/commands.h"

static size_t list_games(Call *call, const GameList *games, size_t count) {
    const Game *game = NULL;
    TAILQ_FOREACH (game, games, links.in_list) {
        if (count == MAX_LISTED_GAMES) break;
        Buffer *row = call_row(call, "* GAME");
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
    const size_t waiting = list_games(call, &call->games->registry.lists[GAMES_OPEN], 0);
    const size_t count = list_games(call, &call->games->registry.lists[GAMES_RUNNING], waiting);
    call_send_count(call, count);
}

const Command command_list = {
    .verb = "LIST",
    .summary = "list the public games, waiting ones first",
    .run = run_list,
};

static void reply_to_replay(Call *call, const Code *code, Rules rules, size_t count,
                            uint64_t earlier) {
    Buffer *reply = call_reply(call);
    field_word(reply, "game", code->text);
    field_rules(reply, rules);
    field_number(reply, "count", count);
    if (!registry_find_code(&call->games->registry, *code)) field_word(reply, "phase", "closed");
    if (earlier) field_number(reply, "earlier", earlier);
    call_send(call);
}

static void send_round(Call *call, const RoundRow *round) {
    Buffer *row = call_row(call, "* ROUND");
    field_word(row, "game", round->code.text);
    field_number(row, "round", round->round);
    field_cells(row, "moves", round->moves.cells, round->moves.count, round->rules.n);
    field_word(row, "result", status_words[round->result]);
    field_word(row, "reason", reason_words[round->reason]);
    encode_round_players(row, round);
    encode_round_terms(row, round);
    field_number(row, "ended_at", (uint64_t)round->ended_at);
    if (round->fault) field_word(row, "fault", fault_words[round->fault]);
    call_send(call);
}

static void finish_replay(Call *call, const void *request) {
    const RoundsQuery *replay = request;
    const RoundRow *rounds = (const void *)replay->head.rows.data;
    const size_t count = replay->head.rows.length / sizeof *rounds;
    const Game *game = registry_find_code(&call->games->registry, replay->code);

    if (count > 0) {
        for (size_t i = count; i-- > 0;)
            send_round(call, &rounds[i]);
        const uint64_t earlier = count == replay->head.most ? rounds[count - 1].previous_id : 0;
        reply_to_replay(call, &replay->code, rounds->rules, count, earlier);
    } else if (game) {
        reply_to_replay(call, &replay->code, game_board(game)->rules, 0, 0);
    } else {
        call_note_wrong_code(call);
        call_refuse(call, ERROR_NO_SUCH_GAME,
                    "No finished round of a game %s is on record. Check the code.",
                    replay->code.text);
    }
}

static void run_replay(Call *call) {
    RoundsQuery query = {.head = {.kind = QUERY_ROUNDS, .most = MAX_REPLAY_ROUNDS}};
    if (!call_needs_page(call, call_cut_options(call), &query.last_round_id) ||
        !call_needs_code(call, call->arguments, &query.code))
        return;
    const Game *game = registry_find_code(&call->games->registry, query.code);
    if (game && !query.last_round_id) query.last_round_id = game->state.last_round_id;
    call_read_history(call, &query, sizeof query, finish_replay);
}

const Command command_replay = {
    .verb = "REPLAY",
    .usage = "code",
    .summary = "list a game's finished rounds, with their moves",
    .details = "It gives the latest 1000. If the reply has earlier=N, REPLAY code earlier=N gives "
               "those before.",
    .run = run_replay,
};
