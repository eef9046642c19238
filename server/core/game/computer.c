// A game's search is no part of its state, and outlives a rollback. It is used only while it asks
// about the position as it stands, so a tick that is run again can use the same answer.
#include "server/core/game/games.h"

#include "common/engine/engine.h"
#include "server/core/game/rounds.h"

enum { RETHINK_AFTER_MS = 100, MOVES_TO_PLAN_FOR = 20 };

typedef struct {
    Job job;
    Question question;
    Answer answer;
} MoveJob;

static MoveJob *move_job_of(Job *job) {
    return CONTAINER_OF(job, MoveJob, job);
}

static bool choose_move(Job *job, JobTools *tools) {
    move_job_of(job)->answer =
        engine_play(tools->engine, &move_job_of(job)->question, tools->budget);
    return true;
}

static const JobKind move_job = {.size = sizeof(MoveJob), .lane = LANE_MOVE, .run = choose_move};

// Whether the computer owes a move, or an answer to a draw offer, to a connected player.
static bool is_computer_awaited(const Game *game) {
    const GameState *state = &game->state;
    return game->settings.opponent == VS_COMPUTER && state->series.phase == PHASE_PLAYING &&
           game_session(game, OWNER) &&
           (game_seat_to_move(game) == JOINER || state->offer == OFFER_DRAW);
}

static Mark mark_asked_for_draw(const Game *game) {
    return game->state.offer == OFFER_DRAW ? game_mark(game, JOINER) : MARK_NONE;
}

static bool job_is_current(const Game *game) {
    if (!game->job) return false;
    const Question *question = &move_job_of(game->job)->question;
    return question->board.last_cell == game_board(game)->last_cell &&
           question->asked_for_draw == mark_asked_for_draw(game) &&
           memcmp(question->board.cells, game_board(game)->cells,
                  (size_t)board_cell_count(game_board(game))) == 0;
}

int64_t computer_deadline_ms(const Game *game) {
    return is_computer_awaited(game) && (!job_is_current(game) || game->job->is_finished)
               ? game->think_after_ms
               : NEVER;
}

// If `job` is NULL, as when memory or threads have run out, the computer tries again shortly.
static void replace_job(Game *game, Job *job) {
    job_release(game->job);
    game->job = job;
    game->think_after_ms = job ? 0 : game_context(game)->clock.game_ms + RETHINK_AFTER_MS;
}

static void start_thinking(Game *game) {
    Context *context = game_context(game);
    Job *job = context_start_job(context, &move_job, &game->stored.record,
                                 game_session(game, OWNER)->peer);
    replace_job(game, job);
    if (!job) return;
    if (game_has_clock(game))
        job->most_ms = 1 + game_time_left_ms(game, JOINER) / MOVES_TO_PLAN_FOR;
    Question *question = &move_job_of(job)->question;
    *question = (Question){.board = board_copy(game_board(game))};
    question->level = game->settings.level;
    question->seed = game_chance(game);
    question->asked_for_draw = mark_asked_for_draw(game);
    if (!question_needs_search(question)) job->lane = LANE_QUICK;
}

// The computer never loses on time, since a busy machine can make any search overrun.
static void charge_for_search(Game *game) {
    Seat *seat = &game_change(game)->seats[JOINER];
    if (game_has_clock(game)) seat->clock_ms = larger(seat->clock_ms - game->job->used_ms, 1);
}

static void act_on(Game *game, const Answer *answer) {
    if (answer->accepts_draw) {
        offer_make(game, JOINER, OFFER_DRAW);
        return;
    }
    const bool is_offered_draw = game->state.offer == OFFER_DRAW;
    if (is_offered_draw) offer_decline(game, JOINER);
    // Weighing the offer may have swayed the move, which a seed must repeat. So it is chosen again.
    if (game_seat_to_move(game) != JOINER || (is_offered_draw && game->settings.has_seed)) return;
    charge_for_search(game);
    round_play(game, answer->best, NULL);
}

void computer_act(Game *game) {
    if (!is_computer_awaited(game)) return;
    if (!job_is_current(game))
        start_thinking(game);
    else if (game->job->is_refused)
        replace_job(game, NULL);
    else
        act_on(game, &move_job_of(game->job)->answer);
}

void computer_drop_stale_job(Game *game) {
    if (!game->job || is_computer_awaited(game)) return;
    job_release(game->job);
    game->job = NULL;
}
