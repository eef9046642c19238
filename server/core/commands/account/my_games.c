// GAMES: a player's live series from memory, and then their closed ones from the history.

#include "server/core/commands/commands.h"

typedef struct {
    SeriesQuery query;
    uint32_t closed_count; // the player's closed_count when the job began
} GamesRequest;

static const char *you_word(bool is_x, bool is_o, Opponent opponent) {
    return (is_x && is_o) || opponent == VS_SELF ? "both" : mark_words[is_x ? MARK_X : MARK_O];
}

static void send_live(Call *call, const Player *player, const Game *game) {
    const Series *series = game_series(game);
    const Seat *seats = game->state.seats;
    Buffer *row = call_row(call, "* SERIES");
    encode_terms(row, game);
    field_word(row, "vs", opponent_words[game->settings.opponent]);
    field_word(row, "phase", phase_words[series->phase]);
    field_word(row, "you",
               series->phase == PHASE_WAITING
                   ? "none"
                   : you_word(seats[series->x_seat].player == player,
                              seats[1 - series->x_seat].player == player, game->settings.opponent));
    field_mark(row, "turn", series_turn(series));
    field_number(row, "updated", (uint64_t)game->state.updated_at);
    field_number(row, "round", series->round);
    encode_score(row, game);
    encode_offer(row, game);
    if (game_is_challenge(game) && game->settings.invitee == player->id)
        field_word(row, "invited", "yes");
    call_send(call);
}

static int newest_first(const void *a, const void *b) {
    const Game *first = *(const Game *const *)a;
    const Game *second = *(const Game *const *)b;
    if (first->state.updated_at != second->state.updated_at)
        return first->state.updated_at > second->state.updated_at ? -1 : 1;
    return first->serial > second->serial ? -1 : 1;
}

// Returns false if it has refused the command.
static bool list_live(Call *call, const Player *player, size_t *count) {
    LOCAL Buffer found = {0};
    for (Game *game = NULL; (game = player_next_game(player, game));)
        buffer_add(&found, (const void *)&game, sizeof(Game *));
    context_charge(call->context, (int64_t)(found.length / sizeof(Game *)) * COST_OF_LINE);
    const bool is_whole = !found.failed;
    const Game **games = (void *)found.data;
    const size_t total = is_whole ? found.length / sizeof(Game *) : 0;
    if (total > 0) qsort((void *)games, total, sizeof(Game *), newest_first);
    for (*count = 0; *count < total && *count < MAX_LISTED_GAMES; ++*count)
        send_live(call, player, games[*count]);
    for (const Game *game = NULL;
         is_whole && (game = registry_next_challenge(&call->games->registry, player->id, game));
         ++*count)
        send_live(call, player, game);
    return call_needs_memory(call, is_whole);
}

static void send_closed(Call *call, PlayerId you, const SeriesRow *series) {
    const RoundRow *last = &series->last_round;
    Buffer *row = call_row(call, "* SERIES");
    field_word(row, "game", last->code.text);
    field_rules(row, last->rules);
    encode_round_terms(row, last);
    field_word(row, "phase", "closed");
    field_word(row, "you", you_word(last->x_player == you, last->o_player == you, last->opponent));
    field_word(row, "turn", "none");
    field_number(row, "updated", (uint64_t)last->ended_at);
    field_number(row, "round", last->round);
    encode_round_players(row, last);
    encode_totals(row, "x_wins", "o_wins", "draws", series->score);
    call_send(call);
}

static HistoryReply finish_games;

static void start_games(Call *call, const Player *player, uint64_t before_id) {
    // It asks for one more than a page, to see whether there is another.
    const GamesRequest request = {
        .query = {.head = {.kind = QUERY_SERIES, .most = GAMES_PAGE + 1},
                  .player = player->id,
                  .before_id = before_id},
        .closed_count = player->closed_count,
    };
    call_read_history(call, &request, sizeof request, finish_games);
}

static void finish_games(Call *call, const void *request) {
    const GamesRequest *self = request;
    const SeriesQuery *query = &self->query;
    const Player *player = call_needs_login(call);
    if (!player) return;
    // A series that closed during the read would be in neither list.
    if (!query->before_id && player->closed_count != self->closed_count) {
        start_games(call, player, 0);
        return;
    }
    size_t count = 0;
    if (!query->before_id && !list_live(call, player, &count)) return;
    const SeriesRow *closed = (const void *)query->head.rows.data;
    const size_t found = query->head.rows.length / sizeof *closed;
    const size_t shown = found > GAMES_PAGE ? GAMES_PAGE : found;
    for (size_t i = 0; i < shown; i++)
        send_closed(call, player->id, &closed[i]);
    Buffer *reply = call_reply(call);
    field_number(reply, "count", count + shown);
    if (found > shown) field_number(reply, "earlier", closed[shown - 1].last_round.id);
    call_send(call);
}

static void run_games(Call *call) {
    const Player *player = call_needs_login(call);
    uint64_t before_id = 0;
    if (player && call_needs_page(call, call->arguments, &before_id))
        start_games(call, player, before_id);
}

const Command command_games = {
    .verb = "GAMES",
    .usage = "[earlier=N]",
    .summary = "list your own games, live ones first",
    .details = "If the reply has earlier=N, GAMES earlier=N gives those before.",
    .run = run_games,
};
