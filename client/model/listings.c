#include "client/model/listings.h"

static void describe_held(ListedGame *game, const Message *row) {
    const char *other = message_text(row, message_field_is(row, "you", "O") ? "x_name" : "o_name");
    const bool is_your_turn = message_field_is(row, "phase", "playing") &&
                              message_field_is(row, "turn", message_text(row, "you"));
    game->kind = LISTED_HELD;
    if (message_has(row, "invited")) {
        game->kind = LISTED_CHALLENGE;
        snprintf(game->players, sizeof game->players, "%s challenges you",
                 message_text(row, "x_name"));
        return;
    }
    snprintf(game->players, sizeof game->players, "%s%s%s",
             *other                ? "with "
             : game->terms.invitee ? "your challenge"
                                   : "your invitation",
             other, is_your_turn ? ", your turn" : "");
}

static void describe_person(ListedGame *game, const Message *row) {
    game->kind = LISTED_PERSON;
    settings_read_player(message_text(row, "player"), &game->terms.invitee);
    text_copy(game->players, sizeof game->players, message_text(row, "name"));
    snprintf(game->score, sizeof game->score, "%s; you won %lld, lost %lld",
             message_field_is(row, "online", "yes") ? "here now" : "away",
             (long long)message_number(row, "your_wins"),
             (long long)message_number(row, "your_losses"));
}

static void describe_tournament(ListedGame *game, const Message *row) {
    const char *title = message_text(row, "title");
    game->kind = LISTED_TOURNAMENT;
    text_copy(game->code, sizeof game->code, message_text(row, "tournament"));
    snprintf(game->players, sizeof game->players, "%s%s", *title ? title : "tournament ",
             *title ? "" : game->code);
}

static void describe_public(ListedGame *game, const Message *row) {
    game->kind = message_field_is(row, "phase", "waiting") ? LISTED_WAITING : LISTED_RUNNING;
    if (game->kind == LISTED_WAITING) {
        text_copy(game->players, sizeof game->players, message_text(row, "name"));
        return;
    }
    snprintf(game->players, sizeof game->players, "%s vs %s", message_text(row, "x_name"),
             message_text(row, "o_name"));
    snprintf(game->score, sizeof game->score, "  %lld-%lld, %lld drawn",
             (long long)message_number(row, "x_wins"), (long long)message_number(row, "o_wins"),
             (long long)message_number(row, "draws"));
}

void game_list_read_row(GameList *list, const Message *row) {
    enum { MOST_HELD = 3, MOST_HELD_AND_TOURNAMENTS = 10 }; // so that the public games stay near
    const bool is_series = strcmp(row->word, "SERIES") == 0;
    const bool is_tournament = strcmp(row->word, "TOURNAMENT") == 0;
    const bool can_be_entered =
        message_field_is(row, "phase", "open") ||
        (message_field_is(row, "phase", "running") && message_field_is(row, "format", "arena"));
    if (list->arriving == MAX_LISTED_GAMES ||
        (is_series && !message_has(row, "invited") &&
         (!message_has(row, "hold") || list->arriving >= MOST_HELD)) ||
        (is_tournament && (!can_be_entered || list->arriving >= MOST_HELD_AND_TOURNAMENTS)))
        return;
    ListedGame *game = &list->games[list->arriving++];
    *game = (ListedGame){0};
    message_settings(row, &game->terms);
    text_copy(game->code, sizeof game->code, message_text(row, "game"));
    if (is_series)
        describe_held(game, row);
    else if (strcmp(row->word, "PERSON") == 0)
        describe_person(game, row);
    else if (is_tournament)
        describe_tournament(game, row);
    else
        describe_public(game, row);
    text_make_safe(game->players); // it may have been cut in mid-character
}

size_t game_list_count_of(const GameList *list, ListedKind kind) {
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->games[i].kind == kind) count++;
    return count;
}

void game_list_complete(GameList *list) {
    list->count = list->arriving;
    list->arriving = 0;
}

void replay_free(Replay *replay) {
    buffer_free(&replay->rounds);
    *replay = (Replay){0};
}

size_t replay_count(const Replay *replay) {
    return replay->rounds.length / sizeof(PastRound);
}

void replay_read_row(Replay *replay, const Message *row) {
    if (replay_count(replay) == MAX_REPLAYED_ROUNDS) return;
    PastRound *round = buffer_extend(&replay->rounds, sizeof *round);
    if (!round) return;
    round->round = (uint32_t)message_number(row, "round");
    round->result = (Status)message_choice(row, "result", status_words);
    round->reason = (Reason)message_choice(row, "reason", reason_words);
    round->fault = (Fault)message_choice(row, "fault", fault_words);
    text_copy(round->x_name, sizeof round->x_name, message_text(row, "x_name"));
    text_copy(round->o_name, sizeof round->o_name, message_text(row, "o_name"));
    text_copy(round->moves, sizeof round->moves, message_text(row, "moves"));
}

static const PastRound *round_at(const Replay *replay, size_t index) {
    return (const PastRound *)(const void *)replay->rounds.data + index;
}

static int compare_rounds(const void *left, const void *right) {
    const PastRound *a = left;
    const PastRound *b = right;
    return (a->round > b->round) - (a->round < b->round);
}

void replay_sort(Replay *replay) {
    if (replay_count(replay) > 1)
        qsort(replay->rounds.data, replay_count(replay), sizeof(PastRound), compare_rounds);
}

uint32_t replay_last_round(const Replay *replay) {
    return replay_count(replay) > 0 ? round_at(replay, replay_count(replay) - 1)->round : 0;
}

Moves replay_moves(const Replay *replay, int n) {
    Moves moves;
    if (replay->index >= replay_count(replay) ||
        !field_read_cells(round_at(replay, replay->index)->moves, n, &moves))
        moves = (Moves){0};
    return moves;
}

// Sets the score to that of the rounds before `end`. The players swap marks in every round.
static void add_up_score(const Replay *replay, GameState *game, size_t end) {
    game->draws = game->sides[MARK_X].wins = game->sides[MARK_O].wins = 0;
    for (size_t i = 0; i < end; i++) {
        const PastRound *round = round_at(replay, i);
        const bool has_same_marks = round->round % 2 == game->round % 2;
        if (round->result == STATUS_DRAW)
            game->draws++;
        else
            game->sides[(round->result == STATUS_X_WIN) == has_same_marks ? MARK_X : MARK_O].wins++;
    }
}

void replay_show_line(GameState *game, const Moves *moves) {
    Series series = {0};
    series_begin(&series, &game->board, 0);
    series_replay(&series, &game->board, moves);
    game->moves = series.moves;
    game->phase = series.phase;
    game->status = series.status;
    game->reason = series.reason;
    game->turn = series_turn(&series);
    game->line.count = series.winning_line.length;
    for (int i = 0; i < game->line.count; i++)
        game->line.cells[i] = (uint8_t)run_cell(series.winning_line, i);
}

bool replay_show(Replay *replay, GameState *game, size_t index, int move_count) {
    if (index >= replay_count(replay)) return false;
    const PastRound *round = round_at(replay, index);
    Moves moves;
    if (!field_read_cells(round->moves, game->board.rules.n, &moves)) moves.count = 0;
    const bool is_whole = move_count >= moves.count;
    if (!is_whole) moves.count = (uint8_t)move_count;
    replay_show_line(game, &moves);
    replay->index = index;
    replay->shown_moves = game->moves.count;
    game->round = round->round;
    game->reason = round->reason;
    game->fault = round->fault;
    if (is_whole) {
        game->phase = PHASE_OVER;
        game->status = round->result;
        game->turn = MARK_NONE;
    }
    memcpy(game->sides[MARK_X].name, round->x_name, sizeof round->x_name);
    memcpy(game->sides[MARK_O].name, round->o_name, sizeof round->o_name);
    add_up_score(replay, game, is_whole ? index + 1 : index);
    return true;
}

bool replay_step(Replay *replay, GameState *game, bool is_forward) {
    const int before = replay->shown_moves;
    if (is_forward)
        return replay_show(replay, game, replay->index, before + 1) &&
               (replay->shown_moves > before || replay_show(replay, game, replay->index + 1, 0));
    return before > 0 ? replay_show(replay, game, replay->index, before - 1)
                      : replay_show(replay, game, replay->index - 1, MAX_CELLS);
}

void replay_take_round(Replay *replay, const GameState *game, GameState *shown) {
    replay_free(replay);
    PastRound *round = buffer_extend(&replay->rounds, sizeof *round);
    if (!round) return;
    *round = (PastRound){.round = game->round, .result = game->status, .reason = game->reason};
    memcpy(round->x_name, game->sides[MARK_X].name, sizeof round->x_name);
    memcpy(round->o_name, game->sides[MARK_O].name, sizeof round->o_name);
    for (int ply = 0; ply < game->moves.count; ply++)
        snprintf(round->moves + ply * (int)sizeof(CellText), sizeof(CellText) + 1,
                 ply + 1 < game->moves.count ? "%s " : "%s",
                 cell_text(game->moves.cells[ply], game->board.rules).text);
    shown->terms = game->terms;
    shown->board.rules = game->board.rules;
}

Status replay_result(const Replay *replay) {
    return replay_count(replay) > 0 ? round_at(replay, replay->index)->result : STATUS_NEW;
}

size_t replay_latest_loss(const Replay *replay, const char *name) {
    for (size_t index = replay_count(replay); index-- > 0;) {
        const PastRound *round = round_at(replay, index);
        if (round->result != STATUS_DRAW &&
            strcmp(round->result == STATUS_X_WIN ? round->o_name : round->x_name, name) == 0)
            return index;
    }
    return replay_count(replay) - 1;
}
