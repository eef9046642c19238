// Commands about how players stand: one player's results, and the ranking for a board.
#include <math.h>

#include "server/core/commands/commands.h"
#include "server/core/player/glicko.h"

static void add_rating(const Call *call, Buffer *row, Rating stored) {
    const Rating rating = glicko_rested(stored, call->context->clock.now.unix_s);
    encode_rating(row, "rating", rating.rating);
    encode_rating(row, "deviation", rating.deviation);
    field_number(row, "rounds", rating.rounds);
    if (lround(rating.deviation) > UNCERTAIN_ABOVE_DEVIATION) field_word(row, "uncertain", "yes");
}

static void refuse_id(Call *call) {
    call_refuse(call, ERROR_NO_SUCH_PLAYER, "No player has that id. An id looks like p42.");
}

static void finish_player(Call *call, const void *request) {
    const PlayerQuery *query = request;
    if (!query->is_found) {
        refuse_id(call);
        return;
    }
    for (const RatingRow *each = query->ratings; each < query->ratings + query->rating_count;
         each++) {
        Buffer *row = call_row(call, "* RATING");
        field_rules(row, each->rules);
        add_rating(call, row, each->rating);
        call_send(call);
    }
    Buffer *reply = call_reply(call);
    encode_player(reply, "player", query->row.id);
    field_text(reply, "name", query->row.name.text);
    encode_totals(reply, "wins", "losses", "draws", query->row.totals);
    if (query->asker && query->asker != query->row.id)
        encode_totals(reply, "your_wins", "your_losses", "your_draws", query->askers_totals);
    call_send(call);
}

static bool needs_id(Call *call, PlayerId *id) {
    const char *text = call->arguments;
    if (!*text) {
        *id = player_id(call_needs_login(call));
        return *id != NO_PLAYER;
    }
    uint32_t number = 0;
    const bool is_read = settings_read_player(text, &number);
    *id = number;
    if (is_read) return true;
    refuse_id(call);
    return false;
}

static void run_player(Call *call) {
    PlayerQuery query = {.head.kind = QUERY_PLAYER,
                         .asker = player_id(session_player(call->session))};
    if (needs_id(call, &query.id)) call_read_history(call, &query, sizeof query, finish_player);
}

const Command command_player = {
    .verb = "PLAYER",
    .usage = "[id]",
    .summary = "a player's results and ratings, or your own",
    .run = run_player,
};

static void finish_ranking(Call *call, const void *request) {
    const RankingQuery *query = request;
    const RankRow *ranks = (const void *)query->head.rows.data;
    const size_t count = query->head.rows.length / sizeof *ranks;
    for (size_t i = 0; i < count; i++) {
        Buffer *row = call_row(call, "* RANK");
        field_number(row, "rank", i + 1);
        if (ranks[i].player)
            encode_player(row, "player", ranks[i].player);
        else
            field_word(row, "player", "none");
        field_text(row, "name", ranks[i].name.text);
        add_rating(call, row, ranks[i].rating);
        call_send(call);
    }
    Buffer *reply = call_reply(call);
    field_rules(reply, query->rules);
    field_number(reply, "count", count);
    call_send(call);
}

static void run_ranking(Call *call) {
    RankingQuery query = {.head = {.kind = QUERY_RANKING, .most = MAX_RANKS}};
    if (call_needs_size(call, &query.rules) &&
        call_needs_options(call, call->arguments, (Option[]){K_OPTION(&query.rules), {0}}, "k=3"))
        call_read_history(call, &query, sizeof query, finish_ranking);
}

const Command command_ranking = {
    .verb = "RANKING",
    .usage = "n [k=K]",
    .summary = "the best rated players on that board",
    .run = run_ranking,
};
