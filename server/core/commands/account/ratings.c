// Commands about how players stand: one player's results, and the ranking for a board.
#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include "common/util/scan.h"
#include "common/wire/fields.h"
#include "server/core/commands/commands.h"
#include "server/core/player/glicko.h"
#include "server/core/protocol/encode.h"

static void add_rating(const Call *call, Buffer *row, Rating stored) {
    const Rating rating = glicko_rested(stored, call->context->clock.now.unix_s);
    encode_rating(row, "rating", rating.rating);
    encode_rating(row, "deviation", rating.deviation);
    field_number(row, "rounds", rating.rounds);
    if (lround(rating.deviation) > UNCERTAIN_ABOVE_DEVIATION) field_word(row, "uncertain", "yes");
}

typedef struct {
    Job job;
    PlayerQuery query;
    bool is_read;
} PlayerJob;

static PlayerJob *player_job_of(Job *job) {
    return CONTAINER_OF(job, PlayerJob, job);
}

static bool read_player(Job *job, JobTools *tools) {
    PlayerJob *self = player_job_of(job);
    self->is_read = tools->history->read_player(tools->history, &self->query);
    return true;
}

static void refuse_id(Call *call) {
    call_refuse(call, ERROR_NO_SUCH_PLAYER, "No player has that id. An id looks like p42.");
}

static void finish_player(Call *call, Job *job) {
    const PlayerQuery *query = &player_job_of(job)->query;
    if (!call_needs_history(call, player_job_of(job)->is_read)) return;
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
    field_number(reply, "wins", query->row.totals.wins);
    field_number(reply, "losses", query->row.totals.losses);
    field_number(reply, "draws", query->row.totals.draws);
    if (query->asker && query->asker != query->row.id) {
        field_number(reply, "your_wins", query->askers_totals.wins);
        field_number(reply, "your_losses", query->askers_totals.losses);
        field_number(reply, "your_draws", query->askers_totals.draws);
    }
    call_send(call);
}

// Clients show an id after a name, as in "Ann #p42" or "Ann (p42)".
static bool needs_id(Call *call, PlayerId *id) {
    const char *text = call->arguments;
    if (!*text) return (*id = player_id(call_needs_login(call))) != NO_PLAYER;
    int number = 0;
    text += strspn(text, "#(");
    scan_literal(&text, "p");
    const bool is_read = scan_integer(&text, &number) && number > 0;
    scan_literal(&text, ")");
    *id = (PlayerId)number;
    if (is_read && scan_is_done(text)) return true;
    refuse_id(call);
    return false;
}

static void run_player(Call *call) {
    static const CommandJobKind kind = {
        .kind = {.size = sizeof(PlayerJob), .lane = LANE_HISTORY, .run = read_player},
        .command = &command_player,
        .finish = finish_player,
    };
    PlayerId id = NO_PLAYER;
    Job *job = needs_id(call, &id) ? call_start_job(call, &kind) : NULL;
    if (!job) return;
    player_job_of(job)->query.id = id;
    player_job_of(job)->query.asker = player_id(session_player(call->session));
}

const Command command_player = {
    .verb = "PLAYER",
    .usage = "[id]",
    .summary = "a player's results and ratings, or your own",
    .run = run_player,
};

typedef struct {
    Job job;
    RankingQuery query;
    bool is_read;
} RankingJob;

static RankingJob *ranking_of(Job *job) {
    return CONTAINER_OF(job, RankingJob, job);
}

static bool read_ranking(Job *job, JobTools *tools) {
    RankingJob *self = ranking_of(job);
    self->is_read = tools->history->read_ranking(tools->history, &self->query);
    return true;
}

static void free_ranking(Job *job) {
    buffer_free(&ranking_of(job)->query.ranks);
}

static void finish_ranking(Call *call, Job *job) {
    const RankingQuery *query = &ranking_of(job)->query;
    if (!call_needs_history(call, ranking_of(job)->is_read)) return;
    const RankRow *ranks = (const void *)query->ranks.data;
    const size_t count = query->ranks.length / sizeof *ranks;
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

static bool needs_board(Call *call, RankingQuery *query) {
    if (!call_needs_size(call, &query->rules)) return false;
    Field field;
    Problem problem = {"After the size only k=K may follow."};
    return !field_next(&call->arguments, &field) ||
           (field.value && strcasecmp(field.key, "k") == 0 && scan_is_done(call->arguments) &&
            rules_read_k(field.value, query->rules.n, &query->rules.k, &problem)) ||
           REFUSE(call, ERROR_BAD_ARGUMENT, "%s", problem.text);
}

static void run_ranking(Call *call) {
    static const CommandJobKind kind = {
        .kind = {sizeof(RankingJob), LANE_HISTORY, read_ranking, free_ranking},
        .command = &command_ranking,
        .finish = finish_ranking,
    };
    RankingQuery query = {.most = MAX_RANKS};
    Job *job = needs_board(call, &query) ? call_start_job(call, &kind) : NULL;
    if (job) ranking_of(job)->query = query;
}

const Command command_ranking = {
    .verb = "RANKING",
    .usage = "n [k=K]",
    .summary = "the best rated players on that board",
    .run = run_ranking,
};
