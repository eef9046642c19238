// REVIEW: has the engine judge every move of a round.
#include "common/engine/engine.h"
#include "server/core/commands/commands.h"

enum { MOST_MS = 1400 };

typedef struct {
    Job job;
    Review review;
} ReviewJob;

static bool judge(Job *job, JobTools *tools) {
    engine_review(tools->engine, &CONTAINER_OF(job, ReviewJob, job)->review, 1, tools->budget);
    return false;
}

static void finish(Call *call, Job *job) {
    const Review *review = &CONTAINER_OF(job, ReviewJob, job)->review;
    if (!call_needs_search_result(call, job)) return;
    for (int ply = review->first; ply < review->moves.count; ply++) {
        field_judgement(call_row(call, "* JUDGED"), review, ply);
        call_send(call);
    }
    if (!call->session->state.is_program) {
        review_describe(call_row(call, ""), review);
        call_send_comments(call);
    }
    field_accuracy(call_reply(call), review);
    call_send(call);
}

static void start(Call *call, const Review *review) {
    static const CommandJobKind kind = {
        {sizeof(ReviewJob), LANE_SOLVE, judge, NULL}, &command_review, finish};
    Job *job = call_start_job(call, &kind);
    if (!job) return;
    job->most_ms = MOST_MS;
    if (review->rules.n == MIN_SIZE) job->lane = LANE_QUICK;
    CONTAINER_OF(job, ReviewJob, job)->review = *review;
}

static void review_moves(Call *call) {
    Review review = {0};
    const char *moves = "";
    int result = STATUS_NEW;
    Problem problem;
    Option options[] = {K_OPTION(&review.rules),
                        OPTION("moves", TEXT, &moves),
                        OPTION("skip", NUMBER, &review.first, .most = MAX_CELLS),
                        OPTION("result", WORD, &result, .words = status_words,
                               .least = STATUS_X_WIN,
                               .advice = "A result is X_WIN, O_WIN or DRAW."),
                        {0}};
    if (!call_needs_size(call, &review.rules) ||
        !call_needs_options(call, call->arguments, options, "moves=\"1,1 0,0\""))
        return;
    if (!review_read_moves(&review, moves, &problem)) {
        call_refuse(call, ERROR_BAD_ARGUMENT, "%s", problem.text);
        return;
    }
    if (!status_is_final(review.result)) review.result = (Status)result;
    review.first = (int)smaller(review.first, review.moves.count);
    start(call, &review);
}

static void review_stored(Call *call, const void *request) {
    const RoundsQuery *query = request;
    const RoundRow *round = (const void *)query->head.rows.data;
    if (query->head.rows.length > 0) {
        start(call, &(Review){.rules = round->rules,
                              .moves = round->moves,
                              .first = round->opening_length,
                              .result = round->result});
    } else if (registry_find_code(&call->games->registry, query->code)) {
        call_refuse(call, ERROR_NOT_OVER, "No round of this game has finished yet.");
    } else {
        call_note_wrong_code(call);
        call_refuse(call, ERROR_NO_SUCH_GAME, "No finished round of a game %s is on record.",
                    query->code.text);
    }
}

static void run_review(Call *call) {
    RoundsQuery query = {.head = {.kind = QUERY_ROUNDS, .most = 1}};
    const Game *game = session_game(call->session);
    if (!call_needs_solver(call)) return;
    if (*call->arguments && !code_read(call->arguments, &query.code)) {
        review_moves(call);
        return;
    }
    if (*call->arguments ? !call_needs_code_guesses_left(call) : !game && !call_needs_seat(call))
        return;
    if (*call->arguments) game = registry_find_code(&call->games->registry, query.code);
    if (game) query.code = game->code;
    if (game) query.last_round_id = game->state.last_round_id;
    call_read_history(call, &query, sizeof query, review_stored);
}

const Command command_review = {
    .verb = "REVIEW",
    .usage = "[code]",
    .summary = "judge each move of your latest round",
    .details = "For any other round, give its moves, as in REVIEW 3 moves=\"1,1 0,1 0,0\".",
    .run = run_review,
};
